import { IconListTree } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const torrentCategoriesFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/categories',
      audience: 'admin',
      nav: { section: 'Tracker admin', label: 'Torrent categories', icon: IconListTree },
      Component: lazy(() => import('./categories-page.tsx')),
    },
  ],
};
