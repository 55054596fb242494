import { Button } from '@mantine/core';
import { IconAppsOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useLocation, useParams } from 'react-router';
import { useRead } from '../../app/api/use-read.ts';
import { signInPath } from '../../app/sign-in-path.ts';
import { useVisit } from '../../app/visit.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { PageNotice } from '../../ui/page-notice.tsx';
import type { App } from './app.ts';

/** Reads the app that the page's address names, by id or by package name. */
export function LoadedApp({ children }: { children: (app: App) => ReactNode }) {
  const { id = '' } = useParams();
  const { user } = useVisit();
  const location = useLocation();
  const app = useRead('GET /api/v1/apps/:id', { params: { id } });
  const action = (
    <Button component={Link} to={user ? '/apps' : signInPath(location)} variant="default">
      {user ? 'Open the catalogue' : 'Sign in to look again'}
    </Button>
  );
  const missing = (
    <PageNotice icon={IconAppsOff} title="There is no such app" action={action}>
      It may have been deleted, or be private.
    </PageNotice>
  );
  return (
    <Loaded read={app} missing={missing}>
      {children}
    </Loaded>
  );
}
