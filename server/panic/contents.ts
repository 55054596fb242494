// What is sealed. A test sees to it that no other table points into these.

import { type RawBuilder, sql } from 'kysely';
import { rebuildWork } from '../metadata/catalogue/store.ts';
import { indexedWordsOf } from '../platform/database/full-text.shared.ts';
import type { Tx } from '../platform/database/transaction.ts';

/** Children before their parents. The audit trail and the inboxes go whole, since they quote anything. */
export const sealedTables = [
  ...['peers', 'transfers', 'obligations', 'cheat_flags', 'swarm_counts', 'swarm_days'],
  ...['request_comments', 'request_fills', 'upload_requests', 'reports', 'point_entries'],
  ...[
    'forum_posts',
    'forum_topics',
    'forum_categories',
    'torrent_comments',
    'favorites',
    'follows',
  ],
  ...['moderation_messages', 'facet_counts', 'torrent_tags', 'tags', 'torrent_texts', 'torrents'],
  ...['saved_searches', 'search_misses', 'torznab_requests', 'torrent_categories'],
  ...[
    'pool_contributions',
    'pool_cycles',
    'bonus_events',
    'shop_purchases',
    'shop_items',
    'site_days',
  ],
  ...['notifications', 'deliveries', 'audit_entries'],
];

/** The front page may name torrents. */
const SEALED_SETTINGS = `key in ('tracker.announcement', 'tracker.homepage')`;

/** Of rows that stay. `identity` tells that a row is still the one which the value was taken from. */
const sealedColumns = [
  { table: 'users', column: 'last_ip', blank: 'null', identity: ['id'] },
  { table: 'sessions', column: 'ip', blank: 'null', identity: ['id'] },
  { table: 'api_keys', column: 'last_ip', blank: 'null', identity: ['id'] },
  { table: 'users', column: 'bio', blank: "''", identity: ['id'] },
  { table: 'users', column: 'ban_reason', blank: "''", identity: ['id', 'banned_at'] },
  {
    table: 'tracker_members',
    column: 'torznab_block_reason',
    blank: 'null',
    identity: ['user_id', 'torznab_blocked_at'],
  },
  { table: 'banned_addresses', column: 'reason', blank: "''", identity: ['ip', 'created_at'] },
];

/** Of the works that only the tracker has wanted. Their other rows follow from these. */
const sealedWorkTables = ['work_records', 'work_tints', 'held_refreshes', 'pushes'];

const run = async ({ db }: Tx, statement: string | RawBuilder<unknown>) => {
  await (typeof statement === 'string' ? sql.raw(statement) : statement).execute(db);
};

export async function removeSealedRows(tx: Tx): Promise<void> {
  await run(tx, 'pragma defer_foreign_keys = on');
  for (const table of sealedTables) await run(tx, `delete from ${table}`);
  for (const { table, column, blank } of sealedColumns) {
    await run(tx, `update ${table} set ${column} = ${blank}`);
  }
  await run(tx, `delete from settings where ${SEALED_SETTINGS}`);
  await run(tx, `insert into torrent_search (torrent_search) values ('delete-all')`);
  await run(tx, 'update jobs set error = null, traceback = null');
  await removeWorks(tx);
}

async function removeWorks(tx: Tx): Promise<void> {
  const ids = 'select id from works where is_for_tracker';
  for (const table of sealedWorkTables) {
    await run(tx, `delete from ${table} where work_id in (${ids})`);
  }
  await run(tx, `delete from work_search where rowid in (${ids})`);
  // Until then, the index only marks their words as deleted.
  await run(tx, `insert into work_search (work_search) values ('optimize')`);
  await run(tx, 'delete from works where is_for_tracker');
}

/** One that a client has had fetched anew meanwhile stays as it is. */
async function bringBackWorks(tx: Tx): Promise<void> {
  await run(tx, 'insert or ignore into main.works select * from vault.works where is_for_tracker');
  const ids = 'select id from main.works where is_for_tracker';
  for (const table of sealedWorkTables) {
    await run(
      tx,
      `insert or ignore into main.${table} select * from vault.${table} where work_id in (${ids})`,
    );
  }
  const works = tx.db.selectFrom('works').select(['id', 'kind', 'numbering']);
  for (const work of await works.where('isForTracker', '=', true).execute()) {
    await rebuildWork(tx, work);
  }
}

/** From the database that is attached as `vault`, and has had the same migrations. */
export async function bringBackSealedRows(tx: Tx): Promise<void> {
  await run(tx, 'pragma defer_foreign_keys = on');
  for (const table of sealedTables.toReversed()) {
    // Accounts cannot be deleted meanwhile, but destinations can.
    const kept =
      table === 'deliveries' ? 'where destination_id in (select id from main.destinations)' : '';
    await run(tx, `insert or ignore into main.${table} select * from vault.${table} ${kept}`);
  }
  for (const { table, column, blank, identity } of sealedColumns) {
    // What has been written since is newer, and stays.
    await run(
      tx,
      `update main.${table} as here set ${column} = was.${column} from vault.${table} as was
      where here.${column} is ${blank} and ${identity.map((key) => `here.${key} = was.${key}`).join(' and ')}`,
    );
  }
  await run(
    tx,
    `insert or ignore into main.settings select * from vault.settings where ${SEALED_SETTINGS}`,
  );

  await bringBackWorks(tx);

  const listed = await tx.db
    .selectFrom('torrents')
    .select(['position', 'title', 'name'])
    .where('position', 'is not', null)
    .execute();
  for (const { position, title, name } of listed) {
    await run(
      tx,
      sql`insert into main.torrent_search (rowid, words) values (${position}, ${`${indexedWordsOf(title)} ${indexedWordsOf(name)}`})`,
    );
  }
}
