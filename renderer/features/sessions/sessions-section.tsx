import { Anchor, Badge, Button } from '@mantine/core';
import { Link } from 'react-router';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { LastUse } from '../../ui/last-use.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';

type Session = Item<'GET /api/v1/me/sessions'>;

const proofs: Record<Session['method'], string> = {
  password: 'a password',
  oidc: 'single sign-on',
  link: 'a one-time link',
  totp: 'an authenticator app',
  recovery_code: 'a recovery code',
  passkey: 'a passkey',
};

export function SessionsSection() {
  return (
    <Section
      title="Where you are signed in"
      description={
        <>
          If one of these is not yours, sign it out and{' '}
          <Anchor component={Link} to="/account">
            change your password
          </Anchor>
          .
        </>
      }
    >
      <Listed read={useRead('GET /api/v1/me/sessions')} empty={null}>
        {(sessions) => (
          <Rows>
            {sessions.map((session) => (
              <SessionRow key={session.id} session={session} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function SessionRow({ session }: { session: Session }) {
  const { id, kind, method, device, ip, current, created_at, last_used_at } = session;
  const end = useChange('DELETE /api/v1/me/sessions/:id', { done: 'That session has ended.' });
  return (
    <Row
      title={device}
      badges={
        <>
          {current && <Badge>This one</Badge>}
          {kind === 'script' && <Badge color="gray">Script</Badge>}
        </>
      }
      detail={
        <>
          {ip && `${ip} · `}
          <LastUse at={last_used_at} /> · Signed in <Time at={created_at} /> with {proofs[method]}
        </>
      }
      actions={
        !current && (
          <Button
            variant="default"
            size="xs"
            loading={end.isBusy}
            onClick={() => end.start({ params: { id } })}
          >
            Sign out
          </Button>
        )
      }
    />
  );
}
