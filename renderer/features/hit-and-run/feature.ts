import { IconRun } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { listsNav } from '../members/nav.ts';
import { hnrSettings } from './setting-keys.ts';

export const hitAndRunFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/hit-and-runs',
      audience: 'member',
      nav: { ...listsNav, label: 'My hit-and-runs', icon: IconRun },
      Component: lazy(() => import('./my-page.tsx')),
    },
    {
      path: '/mod/hit-and-runs',
      audience: 'staff',
      nav: { section: 'Moderation', label: 'Hit-and-runs', icon: IconRun },
      Component: lazy(() => import('./staff-page.tsx')),
    },
  ],
  settingsOnOwnPages: { '/mod/hit-and-runs?tab=settings': hnrSettings },
};
