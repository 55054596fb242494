import { IconApps, IconListCheck, IconUpload } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

const section = 'App repository';

export const appsFeature: Feature = {
  service: 'apprepo',
  pages: [
    {
      path: '/apps',
      audience: 'anyone',
      nav: { section, label: 'Catalogue', icon: IconApps },
      Component: lazy(() => import('./catalogue/catalogue-page.tsx')),
    },
    {
      path: '/apps/:id',
      audience: 'anyone',
      Component: lazy(() => import('./catalogue/app-page.tsx')),
    },
    {
      path: '/my-apps',
      audience: 'member',
      nav: { section, label: 'My apps', icon: IconUpload },
      Component: lazy(() => import('./my-apps-page.tsx')),
    },
    {
      path: '/my-apps/:id',
      audience: 'member',
      Component: lazy(() => import('./editor/editor-page.tsx')),
    },
    {
      path: '/admin/apps',
      audience: 'admin',
      nav: { section, label: 'All apps', icon: IconListCheck },
      Component: lazy(() => import('./all-apps-page.tsx')),
    },
  ],
};
