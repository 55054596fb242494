import { IconTicket } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const invitesFeature: Feature = {
  pages: [
    {
      path: '/admin/invites',
      audience: 'admin',
      nav: { section: 'Administration', label: 'Invites', icon: IconTicket },
      Component: lazy(() => import('./invites-page.tsx')),
    },
  ],
  settingsOnOwnPages: ['registration.mode', 'registration.difficulty'],
};
