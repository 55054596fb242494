import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { use } from 'react';
import type { Answer, AnyInput, Arguments, ReadKey } from './contract.ts';
import { BearerContext } from './credential.ts';
import { send } from './send.ts';

export type Read<Data> = UseQueryResult<Data>;

interface ReadOptions<Data> {
  enabled?: boolean;
  /** False where the server counts each read, as it does a search that finds nothing. */
  refreshOnFocus?: boolean;
  /** Reads again this often, while the page is in view. */
  refreshMs?: number | ((latest: Data | undefined) => number);
}

/** Reads a route, and keeps the answer current. `<Loaded>` shows the states that it goes through. */
export function useRead<Key extends ReadKey>(
  key: Key,
  ...[given]: Arguments<Key, ReadOptions<Answer<Key>>>
): Read<Answer<Key>> {
  const options = (given ?? {}) as AnyInput & ReadOptions<Answer<Key>>;
  const { enabled, refreshOnFocus = true, refreshMs, params, query } = options;
  const bearer = use(BearerContext);
  const subject = JSON.stringify(params ?? {});

  return useQuery({
    queryKey: [key, subject, query, bearer],
    queryFn: () => send(key, { params, query }, { bearer }),
    enabled,
    refetchOnWindowFocus: refreshOnFocus,
    refetchInterval:
      typeof refreshMs === 'function' ? ({ state }) => refreshMs(state.data) : refreshMs,
    // A list stays in view while its next page or filter loads. Another thing's answer must not.
    placeholderData: (previous, previousRead) =>
      previousRead?.queryKey[1] === subject ? previous : undefined,
  });
}
