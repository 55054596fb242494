import { IconTags } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const categoriesFeature: Feature = {
  service: 'apprepo',
  pages: [
    {
      path: '/admin/categories',
      audience: 'admin',
      nav: { section: 'App repository', label: 'Categories', icon: IconTags },
      Component: lazy(() => import('./categories-page.tsx')),
    },
  ],
};
