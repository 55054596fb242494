import { IconNetwork } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { networkSettings } from './setting-keys.ts';

export const networkFeature: Feature = {
  pages: [
    {
      path: '/admin/network',
      audience: 'admin',
      nav: { section: 'Administration', label: 'Network', icon: IconNetwork },
      Component: lazy(() => import('./network-page.tsx')),
    },
    {
      path: '/trust',
      audience: 'anyone',
      standalone: true,
      Component: lazy(() => import('./trust-page.tsx')),
    },
  ],
  checks: [lazy(() => import('./network-check.tsx'))],
  settings: [
    {
      tab: 'connections',
      title: 'Outgoing requests',
      keys: ['network.localExceptions', 'network.extraAuthorities'],
    },
  ],
  settingsOnOwnPages: {
    '/admin/network': networkSettings.home,
    '/admin/network?tab=https': [...networkSettings.https, ...networkSettings.files],
    '/admin/network?tab=outside': networkSettings.outside,
  },
};
