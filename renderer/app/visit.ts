import { createContext, use } from 'react';
import type { Answer } from './api/contract.ts';
import { type Audience, type Feature, navSections } from './feature.ts';

export type User = NonNullable<Answer<'GET /api/auth/status'>['user']>;

/** Who is looking, and at what. The shell has read it before any page is drawn. */
export interface Visit {
  site: Answer<'GET /api/v1/site'>;
  user: User | null;
  /** The features whose service is on. */
  features: Feature[];
  allFeatures: Feature[];
}

export const VisitContext = createContext<Visit | null>(null);

export function useVisit(): Visit {
  const visit = use(VisitContext);
  if (!visit) throw new Error('useVisit is for pages within the shell.');
  return visit;
}

export function isAmong(audience: Audience, user: User | null): boolean {
  const admin = user?.isAdmin === true;
  const staff = admin || user?.isModerator === true;
  return { anyone: true, member: user !== null, staff, admin }[audience];
}

/** The pages that the navigation offers this visitor, in its order. */
export function offeredPages({ features, user }: Visit) {
  return features
    .flatMap((feature) => feature.pages ?? [])
    .flatMap(({ path, audience, nav }) =>
      nav && isAmong(audience, user) ? [{ path, ...nav }] : [],
    )
    .toSorted((a, b) => navSections.indexOf(a.section) - navSections.indexOf(b.section));
}
