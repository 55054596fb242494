import { defineEvent, type Target } from '../../platform/events.ts';
import type { Visibility } from './fields.ts';
import type { App } from './tables.ts';

interface Change<Value> {
  from: Value;
  to: Value;
}

export const appCreated = defineEvent<{ visibility: Visibility }>('app.created');
export const appUpdated = defineEvent<{ fields: string[] }>('app.updated');
export const appVisibilityChanged = defineEvent<Change<Visibility> & { forced: boolean }>(
  'app.visibility_changed',
);
export const appAudienceChanged = defineEvent<{ viewers: string[] | null }>('app.audience_changed');
export const appTransferred = defineEvent<Change<string | null>>('app.transferred');
export const maintainerAdded = defineEvent<{ username: string }>('app.maintainer_added');
export const maintainerRemoved = defineEvent<{ username: string }>('app.maintainer_removed');
/** Emitted while the app's rows still exist, so that subscribers can discard the files they name. */
export const appDeleted = defineEvent<{ title: string }>('app.deleted');

export const appTarget = ({ id, packageName }: App): Target => ({
  type: 'app',
  id,
  name: packageName,
});
