import { IconHash } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { manageNav } from '../tracker-site/manage-nav.ts';

export const tagsFeature: Feature = {
  service: 'tracker',
  pages: [
    {
      path: '/admin/tracker/tags',
      audience: 'admin',
      nav: { ...manageNav, label: 'Tags', icon: IconHash },
      Component: lazy(() => import('./tags-page.tsx')),
    },
  ],
};
