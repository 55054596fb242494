import { defineEvent, type Target } from '../../platform/events.ts';
import type { TorrentRow, TorrentStatus } from './tables.ts';

export const torrentUploaded = defineEvent<{ status: TorrentStatus }>('torrent.uploaded');
export const torrentEdited = defineEvent<{ fields: string[] }>('torrent.edited');
export const torrentModerated = defineEvent<{ from: TorrentStatus; to: TorrentStatus }>(
  'torrent.moderated',
);
export const torrentDeleted = defineEvent('torrent.deleted');
export const torrentRestored = defineEvent('torrent.restored');

export const torrentEvents = [
  torrentUploaded,
  torrentEdited,
  torrentModerated,
  torrentDeleted,
  torrentRestored,
];

export function torrentTarget({ infoHash, title }: Pick<TorrentRow, 'infoHash' | 'title'>): Target {
  return { type: 'torrent', id: infoHash, name: title };
}
