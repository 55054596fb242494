import { IconFlag } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { listsNav } from '../members/nav.ts';

export const reportsFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/reports',
      audience: 'member',
      nav: { ...listsNav, label: 'My reports', icon: IconFlag },
      Component: lazy(() => import('./my-reports-page.tsx')),
    },
    {
      path: '/mod/reports',
      audience: 'staff',
      nav: { section: 'Moderation', label: 'Reports', icon: IconFlag },
      Component: lazy(() => import('./reports-page.tsx')),
    },
  ],
};
