import { ActionIcon, Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { Link, useLocation } from 'react-router';
import { addressOf } from '../../app/api/address.ts';
import { signInPath } from '../../app/sign-in-path.ts';
import { useVisit } from '../../app/visit.ts';
import type { Torrent } from './torrent.ts';

interface DownloadProps {
  torrent: Pick<Torrent, 'infoHash' | 'title'>;
}

const fileOf = (hash: string) =>
  addressOf('GET /api/torrents/:hash/download', { params: { hash } });

export function DownloadButton({ torrent }: DownloadProps) {
  const location = useLocation();
  if (!useVisit().user) {
    return (
      <Button component={Link} to={signInPath(location)}>
        Sign in to download
      </Button>
    );
  }
  return (
    <Button
      component="a"
      href={fileOf(torrent.infoHash)}
      download
      leftSection={<IconDownload size={16} />}
    >
      Download
    </Button>
  );
}

/** For the rows of a list. Visitors get none. */
export function DownloadIcon({ torrent }: DownloadProps) {
  if (!useVisit().user) return null;
  return (
    <ActionIcon
      component="a"
      href={fileOf(torrent.infoHash)}
      download
      variant="subtle"
      size={32}
      title="Download"
      aria-label={`Download ${torrent.title}`}
    >
      <IconDownload size={18} stroke={1.7} />
    </ActionIcon>
  );
}
