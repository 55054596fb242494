import { IconFileUpload } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const torrentsFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      // Torznab and the feeds link here.
      path: '/torrents/:hash',
      audience: 'anyone',
      Component: lazy(() => import('./detail/torrent-page.tsx')),
    },
    {
      path: '/upload',
      audience: 'member',
      nav: { section: 'Tracker', label: 'Upload', icon: IconFileUpload },
      Component: lazy(() => import('./upload/upload-page.tsx')),
    },
  ],
};
