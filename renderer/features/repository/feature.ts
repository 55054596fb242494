import { IconPackages } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { identitySettings, storageSettings } from './setting-keys.ts';

export const repositoryFeature: Feature = {
  service: 'apprepo',
  pages: [
    {
      path: '/admin/repo',
      audience: 'admin',
      nav: { section: 'App repository', label: 'Repository', icon: IconPackages },
      Component: lazy(() => import('./repository-page.tsx')),
    },
  ],
  checks: [lazy(() => import('./repository-checks.tsx'))],
  serviceCards: [lazy(() => import('./service-card.tsx'))],
  firstSteps: [lazy(() => import('./first-steps.tsx'))],
  homePanels: [lazy(() => import('./upload-panel.tsx'))],
  clientGuides: {
    fdroid: lazy(() => import('./fdroid-guide.tsx')),
    obtainium: lazy(() => import('./obtainium-guide.tsx')),
    ci: lazy(() => import('../deploy-tokens/ci-guide.tsx')),
  },
  settings: [
    { tab: 'services', title: 'App repository', keys: ['repo.enabled', 'limits.appChanges'] },
  ],
  settingsOnOwnPages: { '/admin/repo': [...identitySettings, ...storageSettings] },
};
