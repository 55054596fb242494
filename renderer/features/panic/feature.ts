import { IconShieldLock } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { advancedNav } from '../system/nav.ts';

/** It names no service: the tracker counts as off while it is sealed, and this is the way back. */
export const panicFeature: Feature = {
  pages: [
    {
      path: '/admin/panic',
      audience: 'admin',
      nav: { ...advancedNav, label: 'Panic mode', icon: IconShieldLock },
      Component: lazy(() => import('./panic-page.tsx')),
    },
  ],
  checks: [lazy(() => import('./panic-check.tsx'))],
  settings: [{ tab: 'limits', title: 'Panic mode', keys: ['limits.panicGuesses'] }],
};
