import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const registrationFeature: Feature = {
  pages: [
    {
      path: '/register',
      audience: 'anyone',
      standalone: true,
      Component: lazy(() => import('./register-page.tsx')),
    },
  ],
};
