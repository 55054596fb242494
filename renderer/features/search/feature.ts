import { IconListSearch } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const searchFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/torrents',
      audience: 'anyone',
      nav: { section: 'Tracker', label: 'Torrents', icon: IconListSearch },
      Component: lazy(() => import('./browse-page.tsx')),
    },
  ],
};
