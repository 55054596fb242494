import { IconInbox, IconListCheck } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const moderationFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/mod',
      audience: 'staff',
      nav: { section: 'Moderation', label: 'Overview', icon: IconListCheck },
      Component: lazy(() => import('./overview-page.tsx')),
    },
    {
      path: '/moderation',
      audience: 'staff',
      nav: { section: 'Moderation', label: 'Upload queue', icon: IconInbox },
      Component: lazy(() => import('./queue-page.tsx')),
    },
  ],
};
