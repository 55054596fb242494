// Renders the bitmaps in resources/icons from the two drawings beside them.
// Usage: node scripts/render-icons.ts PATH_TO_CHROMIUM
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';

const ICO_SIZES = [16, 20, 24, 32, 48];
const ICO_HEADER_BYTES = 6;
const ICO_ENTRY_BYTES = 16;

const iconFile = (name: string) => join(import.meta.dirname, '../resources/icons', name);

const browser = await chromium.launch({
  executablePath: process.argv[2],
  args: ['--disable-background-networking', '--disable-component-update'],
});
const page = await browser.newPage();

async function render(drawing: string, size: number): Promise<Buffer> {
  await page.setViewportSize({ width: size, height: size });
  const style = '<style>body { margin: 0 } svg { display: block }</style>';
  await page.setContent(style + readFileSync(iconFile(drawing), 'utf8'));
  return page.screenshot({ omitBackground: true });
}

/** An ICO file is a directory of sizes, followed by one PNG for each. */
async function renderIco(drawing: string): Promise<Buffer> {
  const directory = Buffer.alloc(ICO_HEADER_BYTES + ICO_ENTRY_BYTES * ICO_SIZES.length);
  directory.writeUInt16LE(1, 2);
  directory.writeUInt16LE(ICO_SIZES.length, 4);
  const parts: Buffer[] = [directory];
  for (const [index, size] of ICO_SIZES.entries()) {
    const png = await render(drawing, size);
    const entry = directory.subarray(ICO_HEADER_BYTES + ICO_ENTRY_BYTES * index);
    // Width, height, no palette, one plane, 32 bits a pixel.
    entry.set([size, size, 0, 0, 1, 0, 32, 0]);
    entry.writeUInt32LE(png.length, 8);
    entry.writeUInt32LE(Buffer.concat(parts).length, 12);
    parts.push(png);
  }
  return Buffer.concat(parts);
}

writeFileSync(iconFile('homeport.png'), await render('homeport.svg', 512));
// Phones and the catalogue download this one, and show it at 192 pixels at most.
writeFileSync(iconFile('repository.png'), await render('homeport.svg', 192));
// Linux and Windows trays may be light or dark, so they get the mark with its own background.
writeFileSync(iconFile('tray.png'), await render('homeport.svg', 64));
writeFileSync(iconFile('tray.ico'), await renderIco('homeport.svg'));
// macOS tints an image whose name ends in "Template" to suit its menu bar.
writeFileSync(iconFile('trayTemplate.png'), await render('tray.svg', 16));
writeFileSync(iconFile('trayTemplate@2x.png'), await render('tray.svg', 32));
await browser.close();
