import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const passwordsFeature: Feature = {
  accountPanels: [lazy(() => import('./password-panel.tsx'))],
};
