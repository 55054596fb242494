import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { maySee } from './find.ts';
import type { TorrentRow } from './tables.ts';

type Hashes = Pick<TorrentRow, 'infoHash' | 'originalInfoHash' | 'originalInfoHashV2'>;

export const hashesOf = ({ infoHash, originalInfoHash, originalInfoHashV2 }: Hashes) =>
  originalInfoHashV2
    ? [infoHash, originalInfoHash, originalInfoHashV2]
    : [infoHash, originalInfoHash];

/** A rejected torrent counts even once deleted, or its uploader could send it round again. */
export function findDuplicates({ db }: Context, hashes: string[]): Promise<TorrentRow[]> {
  const columns = ['infoHash', 'originalInfoHash', 'originalInfoHashV2'] as const;
  return db
    .selectFrom('torrents')
    .selectAll()
    .where((eb) => eb.or(columns.map((column) => eb(column, 'in', hashes))))
    .where((eb) => eb('deletedAt', 'is', null).or('status', '=', 'rejected'))
    .execute();
}

/** That it is here, and no more of it than the caller may see. */
export function presentDuplicate(actor: Actor, torrent: TorrentRow) {
  const { infoHash, status, title } = torrent;
  return { infoHash, status, title: maySee(actor, torrent) ? title : null };
}

const whereItStands = {
  accepted: 'This torrent is already here.',
  pending: 'This torrent is already here, waiting for a moderator.',
  changes_requested: 'This torrent is already here, waiting for changes by its uploader.',
  rejected: 'This torrent was rejected. Only a moderator can reopen it.',
};

export async function assertNoDuplicate(ctx: Context, actor: Actor, of: Hashes & { id?: number }) {
  const duplicate = (await findDuplicates(ctx, hashesOf(of))).find(({ id }) => id !== of.id);
  if (!duplicate) return;
  throw conflict('duplicate_torrent', whereItStands[duplicate.status], {
    data: presentDuplicate(actor, duplicate),
  });
}
