import { defineEvent, type Target } from '../../platform/events.ts';
import type { WorkRow } from './tables.ts';
import { type SourceName, sourceTitles } from './terms.shared.ts';

/** Who wanted a refresh. A client does by reading a work that is stale. */
export type Asker = 'admin' | 'schedule' | 'client';

export const itemImported = defineEvent<{ sources: SourceName[] }>('item.imported');
export const itemCreated = defineEvent('item.created');
export const itemDeleted = defineEvent('item.deleted');
export const itemsForgotten = defineEvent<{ count: number }>('item.forgotten');
export const itemRefreshed = defineEvent<{ sources: SourceName[]; askedBy: Asker }>(
  'item.refreshed',
);
export const itemRenumbered = defineEvent<{ moved: number; first: string[] }>('item.renumbered');
export const itemSwitched = defineEvent<{ enabled: boolean }>('item.switched');
export const itemEdited = defineEvent<{ change: string }>('item.edited');
export const refreshFailed = defineEvent<{ reason: string }>('refresh.failed');
export const refreshHeld = defineEvent<{ lostSeasons: number[]; lostEpisodes: number }>(
  'refresh.held',
);
export const refreshReviewed = defineEvent<{ accepted: boolean }>('refresh.reviewed');
export const overrideSet = defineEvent<{ locks: string[] }>('override.set');
export const overrideLifted = defineEvent<{ locks: string[] }>('override.lifted');

export const catalogueTarget: Target = { type: 'system', id: 'catalogue', name: 'The catalogue' };

export const sourceTarget = ({ name }: { name: SourceName }): Target => ({
  type: 'source',
  id: name,
  name: sourceTitles[name],
});

export function workTarget({ id, title }: Pick<WorkRow, 'id' | 'title'>): Target {
  return { type: 'work', id, name: title };
}
