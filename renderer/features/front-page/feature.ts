import { IconAnchor, IconPalette } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { announcementSettings, nameSettings } from './setting-keys.ts';

export const frontPageFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/tracker',
      audience: 'anyone',
      nav: { section: 'Tracker', label: 'Front page', icon: IconAnchor },
      Component: lazy(() => import('./front-page.tsx')),
    },
  ],
};

/** Apart from the front page, so that it takes its own place among the admins' pages. */
export const appearanceFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/appearance',
      audience: 'admin',
      nav: { section: 'Tracker admin', label: 'Appearance', icon: IconPalette },
      Component: lazy(() => import('./appearance-page.tsx')),
    },
  ],
  settingsOnOwnPages: {
    '/admin/tracker/appearance': nameSettings,
    '/admin/tracker/appearance?tab=front': announcementSettings,
  },
};
