import { IconActivity } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { settingGroups } from './setting-groups.ts';

export const trackerSiteFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker',
      audience: 'admin',
      nav: { section: 'Tracker admin', label: 'Status and settings', icon: IconActivity },
      Component: lazy(() => import('./tracker-page.tsx')),
    },
  ],
  checks: [lazy(() => import('./tracker-checks.tsx'))],
  serviceCards: [lazy(() => import('./service-card.tsx'))],
  firstSteps: [lazy(() => import('./first-steps.tsx'))],
  settings: [
    {
      tab: 'services',
      title: 'Tracker',
      keys: ['tracker.enabled', 'limits.announces', 'limits.torrentChanges'],
    },
  ],
  settingsOnOwnPages: { '/admin/tracker?tab=settings': settingGroups.flatMap(({ keys }) => keys) },
};
