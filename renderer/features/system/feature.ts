import { IconDeviceDesktopCog } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { advancedNav } from './nav.ts';
import { desktopSettings, updateSettings } from './setting-keys.ts';

export const systemFeature: Feature = {
  pages: [
    {
      path: '/admin/system',
      audience: 'admin',
      nav: { ...advancedNav, label: 'System', icon: IconDeviceDesktopCog },
      Component: lazy(() => import('./system-page.tsx')),
    },
  ],
  checks: [lazy(() => import('./disk-check.tsx')), lazy(() => import('./system-checks.tsx'))],
  settingsOnOwnPages: { '/admin/system': [...desktopSettings, ...updateSettings] },
  settings: [
    { tab: 'upkeep', title: 'Storage', keys: ['storage.reserveMb', 'audit.retentionDays'] },
    {
      tab: 'limits',
      title: 'Rate limits',
      description:
        'They slow down guessing and flooding. The defaults do not stop an honest person.',
      keys: [
        'limits.enabled',
        'limits.failedSignIns',
        'limits.guessesAtName',
        'limits.wrongCodes',
        'limits.uninvitedRegistrations',
        'limits.anonymousCalls',
        'limits.memberChanges',
        'limits.offences',
      ],
    },
  ],
};
