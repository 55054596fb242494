import { IconRuler2 } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const uploadRulesFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/rules',
      audience: 'admin',
      nav: { section: 'Tracker admin', label: 'Upload rules', icon: IconRuler2 },
      Component: lazy(() => import('./rules-page.tsx')),
    },
  ],
};
