import { IconTicket } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { peopleNav } from '../users/nav.ts';
import { registrationSettings } from './setting-keys.ts';

export const invitesFeature: Feature = {
  pages: [
    {
      path: '/invites',
      audience: 'member',
      nav: { section: 'You', label: 'Invite a friend', icon: IconTicket },
      Component: lazy(() => import('./my-invites-page.tsx')),
    },
    {
      path: '/admin/invites',
      audience: 'admin',
      nav: { ...peopleNav, label: 'Invites', icon: IconTicket },
      Component: lazy(() => import('./invites-page.tsx')),
    },
  ],
  settingsOnOwnPages: {
    '/admin/invites': registrationSettings,
  },
};
