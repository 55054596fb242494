import { IconChartLine } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const trackerStatsFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/history',
      audience: 'admin',
      nav: { section: 'Tracker admin', label: 'Over time', icon: IconChartLine },
      Component: lazy(() => import('./history-page.tsx')),
    },
  ],
};
