import { Code } from '@mantine/core';
import type { ReactNode } from 'react';
import { ConfirmButton } from './confirm-button.tsx';
import { Row } from './rows.tsx';
import { Time } from './time.tsx';

interface CredentialRowProps {
  credential: { name: string; prefix: string; created_at: string; last_used_at: string | null };
  onRevoke: () => Promise<unknown>;
  /** What stops working once it is revoked. */
  children: ReactNode;
}

/** A key or a token that Homeport has issued. */
export function CredentialRow({ credential, onRevoke, children }: CredentialRowProps) {
  const { name, prefix, created_at, last_used_at } = credential;
  return (
    <Row
      title={name}
      badges={<Code>{prefix}…</Code>}
      detail={
        <>
          Made <Time at={created_at} /> ·{' '}
          {last_used_at ? (
            <>
              Last used <Time at={last_used_at} />
            </>
          ) : (
            'Never used'
          )}
        </>
      }
      actions={
        <ConfirmButton
          label="Revoke"
          title={`Revoke “${name}”?`}
          variant="default"
          size="xs"
          confirmLabel="Revoke"
          onConfirm={onRevoke}
        >
          {children}
        </ConfirmButton>
      }
    />
  );
}
