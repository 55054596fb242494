import type { ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { useRead } from '../../app/api/use-read.ts';
import { signInPath } from '../../app/sign-in-path.ts';
import { useVisit } from '../../app/visit.ts';
import { Loaded } from '../../ui/loaded.tsx';

/** Around a page that is open to anyone, unless the tracker is for members only. */
export function ForVisitors({ children }: { children: ReactNode }) {
  const { user } = useVisit();
  const location = useLocation();
  const config = useRead('GET /api/runtime-config', { enabled: !user });
  if (user) return children;
  return (
    <Loaded read={config}>
      {({ membersOnly }) =>
        membersOnly ? <Navigate to={signInPath(location)} replace /> : children
      }
    </Loaded>
  );
}
