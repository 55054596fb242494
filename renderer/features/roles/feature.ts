import { IconAward } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const rolesFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/roles',
      audience: 'admin',
      nav: { section: 'Tracker admin', label: 'Roles', icon: IconAward },
      Component: lazy(() => import('./roles-page.tsx')),
    },
  ],
  userPanels: [lazy(() => import('./user-panel.tsx'))],
};
