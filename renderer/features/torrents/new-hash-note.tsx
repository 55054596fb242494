import { Note } from '../../ui/note.tsx';
import type { TorrentDetail } from './torrent.ts';

interface NewHashNoteProps {
  torrent: Pick<TorrentDetail, 'infoHash' | 'originalInfoHash'>;
  /** Why the hash changed, as sentences. */
  reasons?: string[];
}

/** Tells an uploader that the file which they sent is not the one that others will get. */
export function NewHashNote({ torrent, reasons = [] }: NewHashNoteProps) {
  if (torrent.infoHash === torrent.originalInfoHash) return null;
  return (
    <Note warning title="Download the file again, and seed that one">
      The torrent has a new hash here. {reasons.join(' ')} The file that you uploaded does not work
      with this tracker. Open the download in your client, and point it at the data that you already
      have.
    </Note>
  );
}
