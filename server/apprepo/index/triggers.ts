import { type Expression, expressionBuilder, type SqlBool } from 'kysely';
import { userCreated, userEnabled, userRoleChanged } from '../../accounts/users/users.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import type { Tables } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { on, onAny, type Subscriber } from '../../platform/events.ts';
import { addressChanged } from '../../platform/network/address-change.ts';
import { lanAccess, publicUrl } from '../../platform/network/settings.ts';
import { settingChanged } from '../../platform/settings/settings.ts';
import { apkDeleted, apkEvicted, apkPublished, apkUpdated, apkWithdrawn } from '../apks/events.ts';
import {
  appAudienceChanged,
  appDeleted,
  appTransferred,
  appUpdated,
  appVisibilityChanged,
  maintainerAdded,
  maintainerRemoved,
} from '../apps/events.ts';
import { hasApk } from '../apps/policy.shared.ts';
import { categoryDeleted, categoryMerged, categoryUpdated } from '../categories/categories.ts';
import { signingKeyChanged } from '../keystore/keys.ts';
import { repoIconFileId } from '../repository/icon.ts';
import { publicRepoUrl, repoDescription, repoName } from '../repository/settings.ts';
import { repoConfigUpdated } from '../service.ts';
import { rebuildAtOnce, rebuildSoon } from './rebuild.ts';

const apps = expressionBuilder<Tables, 'apps'>();

const indexedSettings = [repoName, repoDescription, publicRepoUrl, repoIconFileId];
const addressSettings = [lanAccess, publicUrl];

/** Changes that no index shows must not use up the one rebuild that needs no wait. */
async function isAnyIndexed(tx: Tx, condition: Expression<SqlBool>): Promise<boolean> {
  const indexed = tx.db.selectFrom('apps').select('id').where(condition).where(hasApk('published'));
  return hasRows(indexed);
}

export const rebuildTriggers: Subscriber[] = [
  onAny([apkPublished, categoryUpdated, categoryDeleted, categoryMerged], rebuildSoon),
  on(appUpdated, async (tx, { target }) => {
    if (await isAnyIndexed(tx, apps('id', '=', Number(target.id)))) await rebuildSoon(tx);
  }),
  on(apkUpdated, async (tx, { detail }) => {
    if (detail.status === 'published') await rebuildSoon(tx);
  }),
  on(repoConfigUpdated, async (tx, { detail }) => {
    if (indexedSettings.some(({ key }) => key === detail.key)) await rebuildSoon(tx);
  }),

  onAny([signingKeyChanged, appVisibilityChanged, appDeleted], rebuildAtOnce),
  onAny([apkEvicted, apkWithdrawn], rebuildAtOnce),
  onAny([appAudienceChanged, appTransferred, maintainerAdded, maintainerRemoved], rebuildAtOnce),
  onAny([userCreated, userEnabled, userRoleChanged], async (tx) => {
    if (await isAnyIndexed(tx, apps('visibility', '=', 'private'))) await rebuildAtOnce(tx);
  }),
  on(apkDeleted, async (tx, { detail }) => {
    if (detail.status === 'published') await rebuildAtOnce(tx);
  }),
  onAny([addressChanged], rebuildAtOnce),
  on(settingChanged, async (tx, { detail }) => {
    if (addressSettings.some(({ key }) => key === detail.key)) await rebuildAtOnce(tx);
  }),
];
