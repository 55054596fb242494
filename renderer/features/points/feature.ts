import { IconCoins, IconWallet } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { pointsNav } from './nav.ts';
import { poolSettings, requestSettings } from './setting-keys.ts';

export const pointsFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/points',
      audience: 'member',
      nav: { ...pointsNav, label: 'My points', icon: IconWallet },
      Component: lazy(() => import('./points-page.tsx')),
    },
  ],
  headerItems: [lazy(() => import('./header-balance.tsx'))],
  userPanels: [lazy(() => import('./user-panel.tsx'))],
};

/** Apart from the members' pages, so that it takes its own place among the admins'. */
export const economyFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/economy',
      audience: 'admin',
      nav: { section: 'Tracker admin', label: 'Economy', icon: IconCoins },
      Component: lazy(() => import('./economy-page.tsx')),
    },
  ],
  settingsOnOwnPages: {
    '/admin/tracker/economy?tab=pool': poolSettings,
    '/admin/tracker/economy?tab=requests': requestSettings,
  },
};
