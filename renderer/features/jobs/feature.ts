import { IconChecklist } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const jobsFeature: Feature = {
  pages: [
    {
      path: '/admin/jobs',
      audience: 'admin',
      nav: { section: 'Administration', label: 'Jobs', icon: IconChecklist },
      Component: lazy(() => import('./jobs-page.tsx')),
    },
  ],
  checks: [lazy(() => import('./jobs-check.tsx'))],
};
