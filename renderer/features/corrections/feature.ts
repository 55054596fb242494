import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';
import { IMPORT_PATH } from '../works/work.ts';

export const correctionsFeature: Feature = {
  service: 'metadata',
  pages: [
    { path: IMPORT_PATH, audience: 'admin', Component: lazy(() => import('./import-page.tsx')) },
  ],
};
