import { useDocumentVisibility } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useReducer } from 'react';
import { SECOND_MS } from '../../../../server/platform/units.shared.ts';
import type { ReadKey } from '../../../app/api/contract.ts';

const INBOX: ReadKey = 'GET /api/me/notifications';
const AFTER_REFUSAL_MS = 30 * SECOND_MS;

/** Keeps every read of the inbox current. */
export function useLiveInbox(): void {
  const queries = useQueryClient();
  // Browsers allow six connections to a host, so streams in hidden tabs would stall this one.
  const isInView = useDocumentVisibility() === 'visible';
  const [refusals, noteRefusal] = useReducer((count: number) => count + 1, 0);

  useEffect(() => {
    if (!isInView || document.hidden) return;
    const reread = () => queries.invalidateQueries({ queryKey: [INBOX] });
    const stream = new EventSource('/api/me/notifications/stream');
    for (const type of ['open', 'message', 'unread']) {
      stream.addEventListener(type, () => void reread());
    }

    // The browser mends a broken stream, but not a refused one. The read finds an ended session.
    let retry: number | undefined;
    stream.onerror = () => {
      if (stream.readyState !== EventSource.CLOSED) return;
      retry = window.setTimeout(() => void reread().then(noteRefusal), AFTER_REFUSAL_MS);
    };
    return () => {
      clearTimeout(retry);
      stream.close();
    };
  }, [isInView, queries, refusals]);
}
