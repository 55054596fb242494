import { IconZoomQuestion } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const searchMissesFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/search-misses',
      audience: 'admin',
      nav: { section: 'Tracker admin', label: 'Search misses', icon: IconZoomQuestion },
      Component: lazy(() => import('./misses-page.tsx')),
    },
  ],
};
