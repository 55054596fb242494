import { IconGavel } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const moderationFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/moderation',
      audience: 'staff',
      nav: { section: 'Tracker', label: 'Moderation', icon: IconGavel },
      Component: lazy(() => import('./queue-page.tsx')),
    },
  ],
};
