import type { Tx } from '../../platform/database/transaction.ts';
import { requireAnyTorrent } from '../torrents/find.ts';
import { indexedWordsOf } from '../../platform/database/full-text.shared.ts';
import { matchSoon } from './saved-matches.ts';

/** Lists a torrent, unlists it or renews its words, as its row now calls for. */
export async function relist(tx: Tx, hash: string): Promise<void> {
  const {
    id,
    status,
    deletedAt,
    title,
    name,
    position: former,
  } = await requireAnyTorrent(tx, hash);
  if (former !== null) {
    await tx.db.deleteFrom('torrentSearch').where('rowid', '=', former).execute();
  }

  const torrent = tx.db.updateTable('torrents').where('id', '=', id);
  if (status !== 'accepted' || deletedAt !== null) {
    await torrent.set({ position: null, acceptedAt: null }).execute();
    return;
  }
  const position = former ?? (await nextPosition(tx));
  if (former === null) {
    await torrent.set({ position, acceptedAt: tx.clock.now() }).execute();
    await matchSoon(tx, id);
  }
  await tx.db
    .insertInto('torrentSearch')
    .values({ rowid: position, words: `${indexedWordsOf(title)} ${indexedWordsOf(name)}` })
    .execute();
}

async function nextPosition({ db }: Tx): Promise<number> {
  const { last } = await db
    .selectFrom('torrents')
    .select((eb) => eb.fn.max('position').as('last'))
    .executeTakeFirstOrThrow();
  return (last ?? 0) + 1;
}
