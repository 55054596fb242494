import type { ServerState } from '../supervision/state.ts';

/** The console's address while our own server holds the port, which another program may take later. */
export function isConsoleUrl(url: string, state: ServerState): boolean {
  return state.name === 'serving' && URL.parse(url)?.origin === new URL(state.url).origin;
}

/** Any other scheme would let a link in a member's text start a program on this machine. */
export function isWebUrl(url: string): boolean {
  return ['http:', 'https:'].includes(URL.parse(url)?.protocol ?? '');
}

/** The part of an address that still holds when the server comes back on another port. */
export function pageOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  return pathname + search + hash;
}
