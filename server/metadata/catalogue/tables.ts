import type { Generated, Selectable } from 'kysely';
import type { Tables } from '../../platform/database/tables.ts';
import type { SourceRecord, Work } from './record.ts';
import type { Kind, SourceName } from './terms.shared.ts';

/** Repeated from the document, for lists and lookups. */
export interface WorkColumns {
  title: string;
  nameKey: string;
  year: number | null;
  poster: string | null;
  isAdult: boolean;
  collectionId: number | null;
  /** Enough to name it in any language, where a long series' document would be slow to read. */
  naming: Pick<Work, 'language' | 'ids' | 'translations'>;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    works: WorkColumns & {
      id: Generated<number>;
      kind: Kind;
      /** What the managers know it by: its TVDB or TMDB id, or a synthetic one. It never changes. */
      servedId: number;
      /** Never changes either. */
      slug: string;
      isEnabled: boolean;
      /** Nobody but the tracker has wanted it. */
      isForTracker: Generated<boolean>;
      isAddedByAdmin: Generated<boolean>;
      /** The day on which it was last asked for, as `asks.ts` counts them. */
      askedOn: Generated<number>;
      /** The one source of a series' episode list. */
      numbering: SourceName | null;
      createdAt: number;
      /** When what is served last changed. */
      changedAt: number;
      fetchedAt: number | null;
      /** Null for a work that no source knows. */
      refreshAt: number | null;
      /** Why the last refresh failed. */
      failure: string | null;
    };
    /** Follows from the records and locks, and is written with every change to them. */
    workDocuments: { workId: number; document: Work };
    /** Each source's last good answer. */
    workRecords: { workId: number; source: SourceName; fetchedAt: number; record: SourceRecord };
    workIds: { kind: Kind; scheme: string; value: string; workId: number };
    /** Every title of a work. `alias` is set where it is an alternate one. */
    workNames: { nameKey: string; workId: number; alias: string | null };
    workSearch: { rowid: number; words: string };
    workLocks: {
      workId: number;
      part: string;
      field: string;
      language: string;
      /** JSON. */
      value: string;
      lockedAt: number;
    };
    heldRefreshes: { workId: number; source: SourceName; heldAt: number; record: SourceRecord };
  }
}

export type WorkRow = Selectable<Tables['works']>;

/** A work that the catalogue holds. */
export interface Held extends WorkRow {
  document: Work;
}
