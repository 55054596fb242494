import { Divider } from '@mantine/core';
import { Navigate, useSearchParams } from 'react-router';
import { useRead } from '../../app/api/use-read.ts';
import { returnPath, signInPath } from '../../app/sign-in-path.ts';
import { useVisit } from '../../app/visit.ts';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Standalone } from '../../ui/standalone.tsx';
import { ProviderButton } from '../oidc/provider-button.tsx';
import { OtherWayIn } from '../sessions/other-way-in.tsx';
import { PlainHttpWarning } from '../sessions/plain-http-warning.tsx';
import { RegisterForm } from './register-form.tsx';

export default function RegisterPage() {
  const { user } = useVisit();
  const [search] = useSearchParams();
  const next = returnPath(search.get('next'));
  const methods = useRead('GET /api/v1/auth/methods');
  if (user) return <Navigate to={next} replace />;

  return (
    <Standalone title="Create an account">
      <Loaded read={methods}>
        {({ registration, oidc }) =>
          registration === 'closed' ? (
            <Hint>Registration is closed. Ask an admin for an account.</Hint>
          ) : (
            <>
              <RegisterForm
                invite={search.get('invite') ?? ''}
                needsInvite={registration === 'invite_only'}
                // By way of the sign-in page, where a policy may ask for a second factor.
                onDone={() =>
                  location.replace(signInPath({ pathname: next, search: '', hash: '' }))
                }
              />
              {oidc && <Divider label="or" />}
              <ProviderButton verb="Join" />
              <PlainHttpWarning />
            </>
          )
        }
      </Loaded>
      <OtherWayIn question="Already a member?" path="/sign-in" label="Sign in" />
    </Standalone>
  );
}
