import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const networkFeature: Feature = {
  checks: [lazy(() => import('./network-check.tsx'))],
  settings: [
    {
      title: 'Network',
      keys: [
        'network.lanAccess',
        'network.port',
        'network.publicUrl',
        'network.allowedHosts',
        'network.trustedProxies',
        'network.localExceptions',
      ],
    },
  ],
};
