export type TorrentChange = 'made_private' | 'sorted' | 'hybrid_to_v1' | 'source_stamped';

/** Hashes are in lower-case hex. Padding counts in neither `size` nor `fileCount`. */
export interface RewrittenTorrent {
  infoHash: string;
  originalInfoHash: string;
  /** All 32 bytes; only a hybrid has one. */
  originalInfoHashV2: string | null;
  name: string;
  size: number;
  fileCount: number;
  pieceLength: number;
  contentSignature: string;
  encoding: string | null;
  changes: TorrentChange[];
  /** The length of the rewritten `info`. */
  infoBytes: number;
}
