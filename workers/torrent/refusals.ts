import { badRequest, tooLarge } from '../../server/platform/errors.shared.ts';
import { formatBytes } from '../../server/platform/units.shared.ts';
import {
  MAX_NFO_BYTES,
  MAX_TORRENT_BYTES,
  MAX_TORRENT_FILES,
} from '../../server/tracker/releases/limits.shared.ts';
import { quoted } from '../binary/printable.ts';

// Every reason why a torrent or its NFO is not taken. The codes are stable.

function describeOtherFile(content: string): string {
  const opening = content
    .slice(0, 100)
    .replace(/^\xEF\xBB\xBF/, '')
    .trimStart();
  if (content === '') return 'it is empty';
  if (opening.startsWith('<')) return 'it is a web page. Download the .torrent file again';
  if (opening.startsWith('magnet:')) {
    return 'it is a magnet link. Open it in your client, and export the .torrent file from there';
  }
  return 'upload the .torrent file that your client made, not the content that it describes';
}

export const notTorrent = (content: string) =>
  badRequest('torrent_not_torrent', `This file is not a torrent: ${describeOtherFile(content)}.`);

export const noInfo = () =>
  badRequest(
    'torrent_not_torrent',
    'This file is not a torrent: it has no "info" that describes files. It may be a client’s resume file.',
  );

export const truncated = () =>
  badRequest('torrent_truncated', 'This torrent is cut short. Download or copy it again.');

export const damaged = (problem: string) =>
  badRequest('torrent_damaged', `This torrent is damaged: ${problem}. Download or make it again.`);

export const tooDeep = (maxDepth: number) =>
  badRequest('torrent_too_deep', `This torrent nests more than ${maxDepth} levels deep.`);

export const v2Only = () =>
  badRequest(
    'torrent_v2_only',
    'This is a v2-only torrent, which many clients cannot open. Make it again with the format set to V1 or Hybrid.',
  );

export const unsafePath = (path: string) =>
  badRequest(
    'torrent_unsafe_path',
    `This torrent has a path that leads out of its folder: ${quoted(path)}.`,
  );

export const repeatedPath = (path: string) =>
  badRequest('torrent_repeated_path', `This torrent lists ${quoted(path)} twice. Make it again.`);

export const wrongPieces = (problem: string) =>
  badRequest(
    'torrent_wrong_pieces',
    `This torrent's pieces do not fit its files: ${problem}. Download or make it again.`,
  );

export const noContent = () =>
  badRequest('torrent_no_content', 'This torrent has nothing to share: its size is 0 bytes.');

export const tooManyBytes = () =>
  tooLarge(
    'torrent_too_large',
    `This .torrent file is over ${formatBytes(MAX_TORRENT_BYTES)}. Make it again with a larger piece size.`,
  );

export const tooManyFiles = () =>
  tooLarge(
    'torrent_too_many_files',
    `This torrent lists over ${MAX_TORRENT_FILES.toLocaleString('en')} files. Split it, or pack them into archives.`,
  );

export const overLimit = (limit: string) =>
  tooLarge('torrent_over_limit', `This torrent has ${limit}, which is more than Homeport accepts.`);

export const nfoTooLarge = () =>
  tooLarge('nfo_too_large', `This NFO is over ${formatBytes(MAX_NFO_BYTES)}.`);

export const nfoNotText = () =>
  badRequest('nfo_not_text', 'This NFO is not a text file. Choose the .nfo or .txt file.');
