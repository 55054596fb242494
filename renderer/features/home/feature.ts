import { IconHome } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const homeFeature: Feature = {
  pages: [
    {
      path: '/admin',
      audience: 'admin',
      nav: { section: 'Home', label: 'Home', icon: IconHome },
      Component: lazy(() => import('./home-page.tsx')),
    },
  ],
  settings: [{ tab: 'upkeep', title: 'Home', keys: ['home.firstSteps'] }],
};
