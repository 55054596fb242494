import { IconArrowsUpDown } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const membersFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/my-torrents',
      audience: 'member',
      nav: { section: 'Tracker', label: 'My torrents', icon: IconArrowsUpDown },
      Component: lazy(() => import('./my-torrents-page.tsx')),
    },
  ],
  accountPanels: [lazy(() => import('./keys-panel.tsx'))],
};
