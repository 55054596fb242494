import type { Generated } from 'kysely';
import type { PeerState } from './core/swarm.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** What one member has moved on one torrent, from their first download or announce. */
    transfers: {
      torrentId: number;
      userId: number;
      uploaded: Generated<number>;
      downloaded: Generated<number>;
      rawUploaded: Generated<number>;
      rawDownloaded: Generated<number>;
      seedMs: Generated<number>;
      seededUntil: Generated<number>;
      completedAt: number | null;
      startedAt: number;
      /** How its obligation ended, once that row has been cleared out. */
      settledAs: string | null;
    };
    peers: {
      torrentId: number;
      userId: number;
      peerId: string;
      state: PeerState;
      isSeeding: boolean;
      uploaded: number;
      downloaded: number;
      beforeStop: string | null;
      ipv4: string | null;
      port4: number;
      ipv6: string | null;
      port6: number;
      announcedAt: number;
    };
  }
}
