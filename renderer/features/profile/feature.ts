import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export const profileFeature: Feature = {
  accountPanels: [lazy(() => import('./profile-panel.tsx'))],
};
