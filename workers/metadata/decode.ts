import { isUtf8 } from 'node:buffer';

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  if (isUtf8(bytes)) return 'utf-8';
  const head = Buffer.from(bytes.subarray(0, 200)).toString('latin1');
  const [, declared] = /<\?xml[^>]* encoding=["'](?!utf)([\w-]+)/i.exec(head) ?? [];
  return declared ?? 'windows-1252';
}

/** Text as editors save it, with Unix line ends. Nothing, if it names an unknown encoding. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    return undefined;
  }
}
