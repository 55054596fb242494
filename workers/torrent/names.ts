import { isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { type ByteString, bytesOf, type Dictionary } from './bencode.ts';
import { isByteString } from './files.ts';

export type NameDecoder = (name: ByteString) => string;

/** What a torrent says its plain names are written in. */
export function encodingOf(torrent: Dictionary): string | null {
  const label = torrent.get('encoding');
  return isByteString(label) && /^[\w.:-]{1,40}$/.test(label) ? label : null;
}

/** Reads names as UTF-8, else in the declared encoding, else as Western European. */
export function nameDecoder(encoding: string | null): NameDecoder {
  const legacy = legacyDecoder(encoding);
  return (name) => {
    const bytes = bytesOf(name);
    const text = isUtf8(bytes) ? bytes.toString() : legacy.decode(bytes);
    return text.replace(/\p{Cc}/gu, ' ').normalize('NFC');
  };
}

function legacyDecoder(encoding: string | null): TextDecoder {
  const western = new TextDecoder('windows-1252');
  try {
    const declared = new TextDecoder(encoding ?? 'utf-8');
    return declared.encoding.startsWith('utf-') ? western : declared;
  } catch {
    return western;
  }
}
