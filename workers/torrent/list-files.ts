import { readFile } from 'node:fs/promises';
import { filesOf } from './files.ts';
import { nameDecoder } from './names.ts';
import { readBencode } from './read-bencode.ts';

interface ListRequest {
  /** Of a stored `info` dictionary. */
  path: string;
  offset: number;
  limit: number;
  /** As `rewriteTorrent` gave it: an old torrent's names cannot be read without. */
  encoding?: string | null;
}

export async function listTorrentFiles({ path, offset, limit, encoding = null }: ListRequest) {
  const { root: info } = readBencode(await readFile(path));
  const files = filesOf(info).filter((file) => !file.isPadding);
  const decode = nameDecoder(encoding);
  const page = files.slice(offset, offset + limit);
  return {
    items: page.map((file) => ({ path: decode(file.path), size: file.size })),
    total: files.length,
  };
}
