import { IconBellShare } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const notificationsFeature: Feature = {
  pages: [
    {
      path: '/notifications',
      audience: 'member',
      Component: lazy(() => import('./notifications-page.tsx')),
    },
    {
      path: '/admin/notifications',
      audience: 'admin',
      nav: { section: 'Administration', label: 'Notifications', icon: IconBellShare },
      Component: lazy(() => import('./destinations/destinations-page.tsx')),
    },
    {
      path: '/admin/notifications/:id',
      audience: 'admin',
      Component: lazy(() => import('./destinations/log-page.tsx')),
    },
  ],
  checks: [lazy(() => import('./destinations/delivery-check.tsx'))],
  firstSteps: [lazy(() => import('./destinations/first-step.tsx'))],
  settings: [{ tab: 'connections', title: 'Notifications', keys: ['notifications.answerSeconds'] }],
};
