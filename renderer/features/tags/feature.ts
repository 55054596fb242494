import { IconHash } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const tagsFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/tags',
      audience: 'admin',
      nav: { section: 'Tracker admin', label: 'Tags', icon: IconHash },
      Component: lazy(() => import('./tags-page.tsx')),
    },
  ],
};
