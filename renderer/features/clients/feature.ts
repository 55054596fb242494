import { IconDoor, IconPlugConnected } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { clientSettings } from './setting-keys.ts';

const ManagerGuide = lazy(() => import('./manager-guide.tsx'));

export const clientsFeature: Feature = {
  service: 'metadata',
  pages: [
    {
      path: '/admin/clients',
      audience: 'admin',
      nav: { section: 'Metadata', label: 'Clients', icon: IconPlugConnected },
      Component: lazy(() => import('./clients-page.tsx')),
    },
    {
      path: '/admin/apis',
      audience: 'admin',
      nav: { section: 'Metadata', label: 'API access', icon: IconDoor },
      Component: lazy(() => import('./apis-page.tsx')),
    },
  ],
  clientGuides: {
    sonarr: ManagerGuide,
    radarr: ManagerGuide,
    plex: lazy(() => import('./plex-guide.tsx')),
  },
  firstSteps: [lazy(() => import('./first-step.tsx'))],
  checks: [lazy(() => import('./client-checks.tsx'))],
  settings: [
    {
      tab: 'services',
      title: 'Metadata server',
      keys: ['metadata.enabled', 'limits.metadataCalls'],
    },
  ],
  settingsOnOwnPages: {
    '/connect?client=sonarr': clientSettings.door,
    '/admin/apis': clientSettings.access,
  },
};
