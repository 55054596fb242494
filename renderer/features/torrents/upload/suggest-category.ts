import {
  newznabRootOf,
  newznabRoots,
} from '../../../../server/tracker/categories/newznab.shared.ts';
import { words } from '../../../../server/tracker/releases/release-marks.shared.ts';
import type { RootCategory } from '../category-tree.ts';
import { isSeries } from '../torrent.ts';
import type { Inspection } from './upload.ts';

type Named = Pick<Inspection, 'name' | 'release'>;
type Candidate = Pick<RootCategory, 'id' | 'newznabId' | 'isAdult'>;

const ANIME = 5070;

/** Formats that a name may give, each with its Torznab category. The first that is found wins. */
const formats: [RegExp, number][] = [
  [words('audiobook|m4b'), 3030],
  [words('flac|alac|lossless'), 3040],
  [words('mp3|\\d{3} ?kbps'), 3010],
  [words('cb[rz]'), 7030],
  [words('epub|mobi|azw3|pdf|ebook'), 7020],
  [/\.(?:iso|img)(?:\.[gx]z)?$/i, 4020],
  [/\.(?:exe|msi|dmg|appimage)$/i, 4000],
];

function newznabIdOf({ name, release }: Named): number | undefined {
  // A film may have FLAC sound, and an album may come from the web: only a picture settles it.
  const hasPicture = (release.resolution ?? release.codec) !== null;
  const format = hasPicture ? undefined : formats.find(([mark]) => mark.test(name));
  if (format) return format[1];
  if (isSeries(release)) return name.startsWith('[') && !release.season ? ANIME : newznabRoots.tv;
  return hasPicture || release.source ? newznabRoots.movies : undefined;
}

/** The category that a torrent's name points to, by the Torznab numbers of this site's own. */
export function suggestCategory(torrent: Named, categories: Candidate[]): Candidate | undefined {
  const wanted = newznabIdOf(torrent);
  if (wanted === undefined) return undefined;
  const numbered = (id: number) =>
    categories.find(({ newznabId, isAdult }) => newznabId === id && !isAdult);
  return numbered(wanted) ?? numbered(newznabRootOf(wanted));
}
