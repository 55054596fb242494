import { IconRuler2 } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { manageNav } from '../tracker-site/manage-nav.ts';

export const uploadRulesFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/rules',
      audience: 'admin',
      nav: { ...manageNav, label: 'Upload rules', icon: IconRuler2 },
      Component: lazy(() => import('./rules-page.tsx')),
    },
  ],
};
