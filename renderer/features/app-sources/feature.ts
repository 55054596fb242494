import { IconPlugConnected } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { moreNav } from '../repository/nav.ts';

export const appSourcesFeature: Feature = {
  service: 'apprepo',
  pages: [
    {
      path: '/admin/proxies',
      audience: 'admin',
      nav: { ...moreNav, label: 'Proxies', icon: IconPlugConnected },
      Component: lazy(() => import('./proxies/proxies-page.tsx')),
    },
  ],
  checks: [lazy(() => import('./sources-check.tsx'))],
  settings: [
    {
      tab: 'connections',
      title: 'Release sources',
      keys: ['forges.github', 'forges.gitlab', 'forges.gitea', 'repo.stallSeconds'],
    },
  ],
};
