import { IconRadar } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { flagSettings } from './setting-keys.ts';

export const cheatFlagsFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/mod/flags',
      audience: 'staff',
      nav: { section: 'Moderation', label: 'Cheat flags', icon: IconRadar },
      Component: lazy(() => import('./flags-page.tsx')),
    },
  ],
  settingsOnOwnPages: { '/mod/flags?tab=settings': flagSettings },
};
