import { Navigate, useLocation } from 'react-router';
import type { Feature, Page } from '../feature.ts';
import { signInPath } from '../sign-in-path.ts';
import { mayOpen, useVisit } from '../visit.ts';
import { AdminsOnly, NotSetUp, StaffOnly, SwitchedOff } from './notices.tsx';

/** Draws a page for those whom it is for, and tells the others why not. */
export function Gate({ feature, page }: { feature: Feature; page: Page }) {
  const visit = useVisit();
  const { site, user, features } = visit;
  const location = useLocation();

  if (!site.setup_complete && !page.beforeSetup) return <NotSetUp />;
  if (!features.includes(feature)) return <SwitchedOff />;
  if (mayOpen(visit, feature, page)) return <page.Component key={location.pathname} />;
  if (!user) return <Navigate to={signInPath(location)} replace />;
  return page.audience === 'staff' ? <StaffOnly /> : <AdminsOnly />;
}
