import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { MAX_NFO_BYTES } from '../../server/tracker/releases/limits.shared.ts';
import { tidyNfo } from '../../server/tracker/releases/nfo-text.shared.ts';
import { nfoNotText, nfoTooLarge } from './refusals.ts';

/** The upper half of the DOS code page that NFO art is drawn in. TextDecoder does not know it. */
const CP437_UPPER_HALF = [
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ',
  'áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐',
  '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀',
  'αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0',
].join('');

// SAUCE is the record that ANSI art editors append, with comment lines ahead of it.
const SAUCE_BYTES = 128;
const SAUCE_COMMENT_COUNT_OFFSET = 104;
const SAUCE_COMMENT_BYTES = 64;

// Text has next to none of these, while a picture or an archive has one in every ten bytes.
// eslint-disable-next-line no-control-regex
const BINARY_CHARACTER = /[\x01-\x08\x0e-\x19\x1c-\x1f]/g;
const MAX_BINARY_SHARE = 0.04;
const TOLERATED_BINARY_CHARACTERS = 8;

export async function readNfo({ path }: { path: string }): Promise<{ text: string }> {
  if ((await stat(path)).size > MAX_NFO_BYTES) throw nfoTooLarge();
  const text = decode(withoutSauce(await readFile(path)));
  const binaryCount = text.match(BINARY_CHARACTER)?.length ?? 0;
  if (binaryCount > TOLERATED_BINARY_CHARACTERS + text.length * MAX_BINARY_SHARE) {
    throw nfoNotText();
  }
  return { text: tidyNfo(text) };
}

function withoutSauce(bytes: Buffer): Buffer {
  const isAt = (offset: number, mark: string) =>
    offset >= 0 && bytes.toString('latin1', offset, offset + mark.length) === mark;

  let end = bytes.length - SAUCE_BYTES;
  if (!isAt(end, 'SAUCE00')) return bytes;
  const commentBytes = bytes.readUInt8(end + SAUCE_COMMENT_COUNT_OFFSET) * SAUCE_COMMENT_BYTES;
  const comments = end - commentBytes - 'COMNT'.length;
  if (isAt(comments, 'COMNT')) end = comments;
  return bytes.subarray(0, end);
}

function decode(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 3);
  // Streaming holds back an odd last byte, such as a Ctrl-Z, where it would become U+FFFD.
  const stream = { stream: true };
  if (mark.startsWith('fffe')) return new TextDecoder('utf-16le').decode(bytes, stream);
  if (mark.startsWith('feff')) return new TextDecoder('utf-16be').decode(bytes, stream);
  if (mark === 'efbbbf' || isUtf8(bytes)) return bytes.toString();
  return bytes
    .toString('latin1')
    .replace(/[\x80-\xff]/g, (byte) => CP437_UPPER_HALF.charAt(byte.charCodeAt(0) - 0x80));
}
