import { createBrowserRouter } from 'react-router';
import type { Feature } from './feature.ts';
import { Crashed } from './shell/crashed.tsx';
import { Frame } from './shell/frame.tsx';
import { Gate } from './shell/gate.tsx';
import { Landing } from './shell/landing.tsx';
import { NotFound } from './shell/notices.tsx';
import { Root } from './shell/root.tsx';

export function createRouter(features: Feature[]) {
  const routesOf = (standalone: boolean) =>
    features.flatMap((feature) =>
      (feature.pages ?? [])
        .filter((page) => (page.standalone ?? false) === standalone)
        .map((page) => ({
          path: page.path,
          element: <Gate feature={feature} page={page} />,
          errorElement: <Crashed />,
        })),
    );

  return createBrowserRouter([
    {
      element: <Root features={features} />,
      errorElement: <Crashed />,
      children: [
        ...routesOf(true),
        {
          element: <Frame />,
          children: [
            { index: true, element: <Landing /> },
            ...routesOf(false),
            { path: '*', element: <NotFound /> },
          ],
        },
      ],
    },
  ]);
}
