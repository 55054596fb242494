import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { send } from '../../../app/api/send.ts';
import type { Draft } from '../torrent-fields.tsx';
import type { Breach, UploadRules } from './upload.ts';

const CHECK = 'POST /api/upload-rules/check-title';
const TYPING_PAUSE_MS = 500;

/**
 * The rules that a title breaks, or undefined while that is not known. The server is asked, since
 * an admin's pattern could hang the page.
 */
export function useTitleBreaches(draft: Draft, rules?: UploadRules): Breach[] | undefined {
  const [title] = useDebouncedValue(draft.title, TYPING_PAUSE_MS);
  const body = { title, categoryId: draft.categoryId ? Number(draft.categoryId) : undefined };
  const hasTitleRules =
    rules?.bypassed === false && (rules.titlePatternEnforced || rules.titleBlocklist !== null);
  const { data } = useQuery({
    queryKey: [CHECK, body],
    queryFn: () => send(CHECK, { body }, {}),
    enabled: hasTitleRules && title.trim() !== '',
  });
  return title === draft.title ? data?.breaches : undefined;
}
