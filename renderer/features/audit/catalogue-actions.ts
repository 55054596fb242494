import { sourceTitles } from '../../../server/metadata/catalogue/terms.shared.ts';
import { humanize } from '../../ui/format.ts';
import { languageName } from '../../ui/languages.ts';

type Detail = Record<string, unknown>;

const wordings: Record<string, string | ((detail: Detail) => string)> = {
  'item.imported': 'Work imported',
  'item.created': 'Work made by hand',
  'item.deleted': 'Work deleted',
  'item.refreshed': 'Work changed by a refresh',
  'item.renumbered': 'Episodes renumbered',
  'item.switched': ({ enabled }) => `Work switched ${enabled ? 'on' : 'off'}`,
  'item.edited': 'Episode list changed',
  'refresh.held': 'Refresh held for review',
  'refresh.reviewed': ({ accepted }) => `Held refresh ${accepted ? 'accepted' : 'turned down'}`,
  'override.set': 'Correction locked',
  'override.lifted': 'Lock lifted',
  'media.failed': 'Picture could not be fetched',
  'source.key_set': 'Source given a key',
  'source.key_removed': 'Source’s key forgotten',
  'dataset.imported': 'Ratings imported',
  'list.updated': ({ change }) => `Allowed address ${String(change)}`,
  'provider_key.created': 'Key for Plex created',
  'provider_key.revoked': 'Key for Plex revoked',
  'mediaserver.address_changed': 'Homeport’s address updated in Plex',
};

export function describeCatalogueAction(action: string, detail: Detail): string | undefined {
  const wording = wordings[action];
  return typeof wording === 'function' ? wording(detail) : wording;
}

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
  if (action === 'item.renumbered')
    return { episodesMoved: detail.moved, amongThem: lines(detail.first) };
  if (action === 'dataset.imported')
    return { worksRated: detail.rated, ratingsChanged: detail.changed };
  if (action === 'item.imported' || action === 'item.refreshed') {
    return { sources: lines(detail.sources, (name) => titles[name] ?? name) };
  }
  return detail;
}
