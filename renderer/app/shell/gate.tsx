import { Navigate, useLocation } from 'react-router';
import type { Feature, Page } from '../feature.ts';
import { signInPath } from '../sign-in-path.ts';
import { isAmong, useVisit } from '../visit.ts';
import { AdminsOnly, NotSetUp, StaffOnly, SwitchedOff } from './notices.tsx';

/** Draws a page for those whom it is for, and tells the others why not. */
export function Gate({ feature, page }: { feature: Feature; page: Page }) {
  const { site, user, features } = useVisit();
  const location = useLocation();

  if (!site.setup_complete && !page.beforeSetup) return <NotSetUp />;
  if (!features.includes(feature)) return <SwitchedOff />;
  if (isAmong(page.audience, user)) return <page.Component key={location.pathname} />;
  if (!user) return <Navigate to={signInPath(location)} replace />;
  return page.audience === 'staff' ? <StaffOnly /> : <AdminsOnly />;
}
