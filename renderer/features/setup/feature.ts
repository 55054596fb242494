import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const setupFeature: Feature = {
  pages: [
    {
      path: '/admin/setup',
      audience: 'anyone',
      standalone: true,
      beforeSetup: true,
      Component: lazy(() => import('./setup-page.tsx')),
    },
  ],
};
