import { IconZoomQuestion } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { manageNav } from '../tracker-site/manage-nav.ts';

export const searchMissesFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/search-misses',
      audience: 'admin',
      nav: { ...manageNav, label: 'Search misses', icon: IconZoomQuestion },
      Component: lazy(() => import('./misses-page.tsx')),
    },
  ],
};
