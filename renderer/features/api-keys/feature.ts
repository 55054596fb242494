import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const apiKeysFeature: Feature = {
  accountPanels: [lazy(() => import('./api-keys-panel.tsx'))],
};
