import type { Reply } from '../../platform/http/route.ts';
import { sendXml } from '../../platform/http/xml.ts';
import { formatBytes } from '../../platform/units.shared.ts';
import { TORRENT_TYPE } from '../torrents/download.ts';
import type { TorrentView } from '../torrents/views.ts';

export const ATOM_TYPE = 'application/atom+xml';

interface Feed {
  title: string;
  author: string;
  origin: string;
  /** Of the feed itself, without the passkey. */
  path: string;
  /** Without it, entries have no download link. */
  passkey: string | undefined;
  now: string;
  items: TorrentView[];
}

export function sendAtom(feed: Feed): Reply {
  return sendXml(ATOM_TYPE, {
    feed: {
      '@xmlns': 'http://www.w3.org/2005/Atom',
      id: feed.origin + feed.path,
      title: feed.title,
      // qBittorrent skips a feed while this stays the same, and a filter can let in an older torrent.
      updated: feed.now,
      author: { name: feed.author },
      link: { '@rel': 'alternate', '@href': `${feed.origin}/torrents` },
      entry: feed.items.map((torrent) => entryOf(torrent, feed)),
    },
  });
}

function entryOf(torrent: TorrentView, { origin, passkey }: Feed) {
  const { infoHash, category, size, seeders, leechers } = torrent;
  const page = { '@rel': 'alternate', '@href': `${origin}/torrents/${infoHash}` };
  const download = {
    '@rel': 'enclosure',
    '@type': TORRENT_TYPE,
    '@href': `${origin}/api/rss/download/${infoHash}?passkey=${passkey}`,
  };
  return {
    id: `urn:btih:${infoHash}`,
    title: torrent.title,
    updated: torrent.acceptedAt,
    category: { '@term': category.slug, '@label': category.name },
    summary: `${category.name}, ${formatBytes(size)}. Seeders: ${seeders}. Leechers: ${leechers}.`,
    // qBittorrent takes an entry's last link for the torrent.
    link: passkey ? [page, download] : page,
  };
}
