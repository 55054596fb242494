import { Navigate } from 'react-router';
import { offeredPages, useVisit } from '../visit.ts';

/** Leads each visitor to the first page on offer: the dashboard for an admin, else the catalogue. */
export function Landing() {
  const [first] = offeredPages(useVisit());
  return <Navigate to={first?.path ?? '/sign-in'} replace />;
}
