import { Anchor } from '@mantine/core';
import { Link } from 'react-router';
import type { Answer } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { formatTime } from '../../ui/format.ts';
import { Note } from '../../ui/note.tsx';
import { anyOf } from '../second-factors/factor-names.ts';

/** What a policy asks of the visitor that they have not done yet, as a sentence. */
export function describeOwedFactor({ mustEnrol, totpDueAt }: Answer<'GET /api/me/2fa/status'>) {
  if (mustEnrol.length > 0) {
    return `You must add ${anyOf(mustEnrol)}, at your next sign-in at the latest.`;
  }
  return totpDueAt ? `You must add an authenticator app by ${formatTime(totpDueAt)}.` : undefined;
}

export function OwedFactorNote({ linked = false }: { linked?: boolean }) {
  const status = useRead('GET /api/me/2fa/status').data;
  const owed = status && describeOwedFactor(status);
  if (!owed) return null;
  return (
    <Note warning>
      {owed}{' '}
      {linked && (
        <Anchor component={Link} to="/account/security">
          Add it now
        </Anchor>
      )}
    </Note>
  );
}
