import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { startSetUp } from '../support/homeport.ts';

const names = (text) => text.trim().split(/\s+/);

/** Each row takes a person's act, and stays until a person's act ends it. */
const madeByPeople = names(`allowed_addresses api_keys app_maintainers app_viewers apps bonus_events
  categories deploy_tokens destinations favorites follows forge_sources forum_categories forum_posts
  forum_topics invites moderation_messages oidc_identities passkeys pool_contributions pool_cycles
  provider_keys proxies proxy_sources reports request_comments request_fills roles saved_searches
  screenshots shop_items shop_purchases tags torrent_categories torrent_comments torrents
  upload_requests users work_locks work_uploads`);

/** A few rows for each row of a parent, which takes them along. */
const goWithParent =
  names(`app_categories facet_counts held_refreshes notification_routes owed_pushes
  password_resets recovery_codes sboms torrent_tags torrent_texts totp_offers totp_secrets
  tracker_members user_roles work_documents work_ids work_names work_records work_tints`);

/** The same, where no foreign key can do it. */
const goWithParentByCode = names('download_days files torrent_search work_search');

/** One row for each of a list that the code fixes. */
const bounded = names('client_calls migrations relayed_lists schedules settings');

/** As "What is cleared out" in docs/reliability.md says. */
const haveRetention = names(`app_downloads audit_entries backups banned_addresses cached_media
  cheat_flags deliveries forge_assets index_editions jobs notifications obligations peers
  point_entries pushes quarantine search_misses sessions site_days swarm_counts swarm_days
  torznab_requests trusted_devices works`);

/** The owner's data, though a program adds the rows. Only some go, as the same section says. */
const keptInPart = names('apks transfers');

test('of every table it is known what keeps it from growing by itself', async () => {
  const { ctx } = await startSetUp();
  const { rows } = await sql`
    select name, exists (
      select 1 from pragma_foreign_key_list(list.name) where on_delete = 'CASCADE') as cascades
    from pragma_table_list as list
    where schema = 'main' and type != 'shadow' and name not like 'sqlite%'`.execute(ctx.db);

  const classified = [
    madeByPeople,
    goWithParent,
    goWithParentByCode,
    bounded,
    haveRetention,
    keptInPart,
  ];
  expect(rows.map(({ name }) => name).sort()).toEqual(classified.flat().sort());
  expect(rows.filter(({ name, cascades }) => goWithParent.includes(name) && !cascades)).toEqual([]);
});
