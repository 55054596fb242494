import { useRead } from './use-read.ts';

/** A setting's value, for an admin's page. Undefined until it is known. */
export function useSetting(key: string): unknown {
  return useRead('GET /api/v1/admin/settings').data?.items.find((each) => each.key === key)?.value;
}
