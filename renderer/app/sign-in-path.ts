import type { Path } from 'react-router';

/** The sign-in page, set to come back to a place in the console. */
export function signInPath({ pathname, search }: Path): string {
  return `/sign-in?${new URLSearchParams({ next: pathname + search }).toString()}`;
}

/** Where to go after signing in. Anyone can write a link, so it may lead only into the console. */
export function returnPath(next: string | null): string {
  const isOurs = next !== null && /^\/(?![/\\])[!-~]*$/.test(next);
  return isOurs && !next.startsWith('/sign-in') ? next : '/';
}
