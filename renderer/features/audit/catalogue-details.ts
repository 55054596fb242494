import { sourceTitles } from '../../../server/metadata/catalogue/terms.shared.ts';
import { humanize } from '../../ui/format.ts';
import { languageName } from '../../ui/languages.ts';

type Detail = Record<string, unknown>;

const fieldNames: Record<string, string> = {
  alternativeTitles: 'Alternate titles',
  servedOrder: 'Order served to Sonarr 4',
  isAdult: 'For adults',
  isHidden: 'Hiding',
  image: 'Still',
  trailerId: 'Trailer',
};

/** `season:2 title fr` becomes `Title of season 2, in French`. */
function describeLock(lock: string): string {
  const [, type, name, field = lock, language] =
    /^(?:(season|episode):(\S+) )?(\w+)(?: ([a-z]{2,3}(?:-[A-Z]{2})?))?$/.exec(lock) ?? [];
  const part = type === 'season' ? ` of season ${name}` : type ? ' of an episode' : '';
  return (
    (fieldNames[field] ?? humanize(field)) +
    part +
    (language ? `, in ${languageName(language)}` : '')
  );
}

const lines = (list: unknown, describe: (entry: string) => string = String) =>
  [...new Set([list].flat().map(String).map(describe))].join('\n');

const titles: Record<string, string> = sourceTitles;

/** An event's details with the catalogue's own names put into words. */
export function catalogueDetail(action: string, detail: Detail): Detail {
  if (action === 'item.switched' || action === 'refresh.reviewed') return {};
  if (action.startsWith('override.')) return { fields: lines(detail.locks, describeLock) };
  if (action === 'item.renumbered') {
    return { episodesMoved: detail.moved, amongThem: lines(detail.first) };
  }
  if (action === 'dataset.imported') {
    return { worksRated: detail.rated, ratingsChanged: detail.changed };
  }
  if (action === 'item.imported' || action === 'item.refreshed') {
    return { sources: lines(detail.sources, (name) => titles[name] ?? name) };
  }
  return detail;
}
