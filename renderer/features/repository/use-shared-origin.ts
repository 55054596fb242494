import { useRead } from '../../app/api/use-read.ts';
import { isLocalOnly } from '../network/reach.ts';

/** Where another device finds Homeport: where this page did, unless that leads only here. */
export function useSharedOrigin(): string {
  const { address } = useRead('GET /api/v1/repo').data ?? {};
  return address && isLocalOnly(location.origin) ? new URL(address).origin : location.origin;
}
