import '@mantine/core/styles.css';
import '@mantine/dropzone/styles.css';
import '@mantine/notifications/styles.css';
import './app/global.css';

import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { RouterProvider } from 'react-router/dom';
import { queryClient } from './app/api/query-client.ts';
import { createRouter } from './app/router.tsx';
import { cssVariables, theme } from './app/theme.ts';
import { features } from './features/index.ts';

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
    <Notifications limit={3} />
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={createRouter(features)} />
    </QueryClientProvider>
  </MantineProvider>,
);
