import { IconSettings } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const settingsFeature: Feature = {
  pages: [
    {
      path: '/admin/settings',
      audience: 'admin',
      nav: { section: 'Administration', label: 'Settings', icon: IconSettings },
      Component: lazy(() => import('./settings-page.tsx')),
    },
  ],
};
