import { IconDoor, IconPlugConnected } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { clientSettings } from './setting-keys.ts';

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
      nav: { section: 'Metadata', label: 'Opening and APIs', icon: IconDoor },
      Component: lazy(() => import('./apis-page.tsx')),
    },
  ],
  checks: [lazy(() => import('./client-checks.tsx'))],
  settings: [{ title: 'Metadata server', keys: ['metadata.enabled', 'limits.metadataCalls'] }],
  settingsOnOwnPages: Object.values(clientSettings).flat(),
};
