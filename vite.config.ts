import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

/** Compresses once, so that the server need not. Over plain HTTP, browsers take no Brotli. */
const gzippedCopies: Plugin = {
  name: 'gzipped-copies',
  writeBundle({ dir = '' }, bundle) {
    for (const name of Object.keys(bundle).filter((each) => /\.(js|css)$/.test(each))) {
      const path = join(dir, name);
      writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
    }
  },
};

/** Builds the console, which the server serves from dist/renderer. */
export default defineConfig({
  root: `${import.meta.dirname}/renderer`,
  publicDir: false,
  plugins: [react(), gzippedCopies],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    cssCodeSplit: false,
    // A test holds the first page to its compressed size, which is the one that counts.
    chunkSizeWarningLimit: 800,
    reportCompressedSize: false,
  },
});
