import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useRead } from '../../app/api/use-read.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';

/** Why passkeys cannot be used on this page, or null if they can or that is not known yet. */
export function usePasskeyObstacle(): string | null {
  const support = useRead('GET /api/v1/auth/methods').data?.passkey;
  if (!support) return null;
  return support.reason ?? ('PublicKeyCredential' in window ? null : 'This browser has none.');
}

/** Draws its children where passkeys work. Elsewhere it says why not, and where they do. */
export function WherePasskeysWork({ children }: { children?: ReactNode }) {
  const { pathname, search } = useLocation();
  const obstacle = usePasskeyObstacle();
  return (
    <Loaded read={useRead('GET /api/v1/auth/methods')}>
      {({ passkey: { available, origins } }) => {
        if (!obstacle) return children;
        const [better] = origins;
        const advice = better ? (
          <>
            Open this page at <Anchor href={better + pathname + search}>{better}</Anchor>.
          </>
        ) : (
          'An admin can switch on HTTPS under Network.'
        );
        return (
          <Note title="Passkeys do not work here">
            {obstacle} {!available && advice}
          </Note>
        );
      }}
    </Loaded>
  );
}
