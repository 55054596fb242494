import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** Builds the console, which the server serves from dist/renderer. */
export default defineConfig({
  root: `${import.meta.dirname}/renderer`,
  publicDir: false,
  plugins: [react()],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    cssCodeSplit: false,
    // A test holds the first page to its compressed size, which is the one that counts.
    chunkSizeWarningLimit: 800,
    reportCompressedSize: false,
  },
});
