import { IconRss } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { torznabSettings } from './setting-keys.ts';

export const torznabFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/torznab',
      audience: 'admin',
      nav: { section: 'Tracker admin', label: 'Torznab', icon: IconRss },
      Component: lazy(() => import('./torznab-page.tsx')),
    },
  ],
  clientGuides: { torznab: lazy(() => import('./torznab-guide.tsx')) },
  settingsOnOwnPages: { '/admin/tracker/torznab?tab=settings': torznabSettings },
};
