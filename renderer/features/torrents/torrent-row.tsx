import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Breakable } from '../../ui/breakable.tsx';
import { Dotted } from '../../ui/dotted.tsx';
import { formatBytes } from '../../ui/format.ts';
import { Row, Rows } from '../../ui/rows.tsx';
import { Time } from '../../ui/time.tsx';
import { MultiplierBadges } from '../freeleech/multiplier-badges.tsx';
import { hasPosters, RowPoster } from '../linked-works/row-poster.tsx';
import { DownloadIcon } from './download-button.tsx';
import { SwarmCounts } from './swarm-counts.tsx';
import { categoryPath, type Torrent, torrentPath, workName } from './torrent.ts';

/** Leads to the torrent's page, which a deleted one no longer has. */
export function TorrentLink({ torrent }: { torrent: Torrent }) {
  const title = <Breakable>{torrent.title}</Breakable>;
  return torrent.deletedAt ? title : <Link to={torrentPath(torrent)}>{title}</Link>;
}

export function TorrentSummary({
  torrent,
  withWork,
  withUploader,
}: {
  torrent: Torrent;
  withWork?: boolean;
  withUploader?: boolean;
}) {
  return (
    <Dotted>
      {withWork && torrent.work && workName(torrent.work.title, torrent.work.year)}
      {categoryPath(torrent.category)}
      {formatBytes(torrent.size)}
      <Time at={torrent.acceptedAt ?? torrent.createdAt} />
      {withUploader && torrent.uploader?.username}
    </Dotted>
  );
}

interface TorrentRowProps {
  torrent: Torrent;
  badges?: ReactNode;
  actions?: ReactNode;
  withPoster?: boolean;
  /** Without its work, where the page is about that already. */
  plain?: boolean;
}

export function TorrentRow({ torrent, badges, actions, withPoster, plain }: TorrentRowProps) {
  return (
    <Row
      picture={withPoster && <RowPoster work={torrent.work} />}
      title={<TorrentLink torrent={torrent} />}
      badges={
        <>
          {badges}
          <MultiplierBadges of={torrent} />
        </>
      }
      detail={
        <>
          <TorrentSummary torrent={torrent} withWork={!plain} />
          <SwarmCounts of={torrent} hiddenFrom="xs" />
        </>
      }
      actions={
        <>
          <SwarmCounts of={torrent} visibleFrom="xs" />
          {actions}
          <DownloadIcon torrent={torrent} />
        </>
      }
    />
  );
}

export function TorrentRows({ torrents, plain }: { torrents: Torrent[]; plain?: boolean }) {
  const withPoster = !plain && hasPosters(torrents);
  return (
    <Rows>
      {torrents.map((torrent) => (
        <TorrentRow key={torrent.id} torrent={torrent} withPoster={withPoster} plain={plain} />
      ))}
    </Rows>
  );
}
