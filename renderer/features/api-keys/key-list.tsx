import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { CredentialRow } from '../../ui/credential-row.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Rows } from '../../ui/rows.tsx';

interface KeyListProps {
  scope: Item<'GET /api/v1/me/api-keys'>['scope'];
  emptyText: string;
  revokeWarning: string;
}

export function KeyList({ scope, emptyText, revokeWarning }: KeyListProps) {
  const keys = useRead('GET /api/v1/me/api-keys');
  const revoke = useChange('DELETE /api/v1/me/api-keys/:id', { done: 'The key is revoked.' });
  return (
    <Loaded read={keys}>
      {({ items }) => {
        const inScope = items.filter((key) => key.scope === scope);
        if (inScope.length === 0) return <Hint>{emptyText}</Hint>;
        return (
          <Rows>
            {inScope.map((key) => (
              <CredentialRow
                key={key.id}
                credential={key}
                onRevoke={() => revoke.run({ params: { id: key.id } })}
              >
                {revokeWarning}
              </CredentialRow>
            ))}
          </Rows>
        );
      }}
    </Loaded>
  );
}
