import { IconMovie } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const worksFeature: Feature = {
  service: 'metadata',
  pages: [
    {
      path: '/admin/catalogue',
      audience: 'admin',
      nav: { section: 'Metadata', label: 'Films and series', icon: IconMovie },
      Component: lazy(() => import('./grid/catalogue-page.tsx')),
    },
  ],
};
