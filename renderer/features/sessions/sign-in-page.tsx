import { Anchor, Text } from '@mantine/core';
import { focusManager } from '@tanstack/react-query';
import { lazy, Suspense, useEffect, useState } from 'react';
import { Navigate, useSearchParams } from 'react-router';
import { notifyFailure, useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { returnPath } from '../../app/sign-in-path.ts';
import { useVisit } from '../../app/visit.ts';
import { Loading } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';
import { Standalone } from '../../ui/standalone.tsx';
import { RecoveryCodes } from '../second-factors/recovery-codes.tsx';
import { FirstFactorStep } from './first-factor-step.tsx';
import type { Outcome } from './step.ts';

const SecondFactorStep = lazy(() => import('../second-factors/second-factor-step.tsx'));
const EnrolmentStep = lazy(() => import('../second-factors/enrolment-step.tsx'));

const titles = { second_factor: 'Confirm that it is you', enrollment: 'Add a second factor' };

/** The server knows which step a sign-in is at, so reloading, or coming from elsewhere, resumes it. */
export default function SignInPage() {
  const { user } = useVisit();
  const [search] = useSearchParams();
  const next = returnPath(search.get('next'));
  const status = useRead('GET /api/auth/status');
  const step = status.data?.next;
  const abandon = useChange('POST /api/auth/abandon', { reread: 'never' });
  const [codes, setCodes] = useState<string[] | null>(null);
  const [wasAtStep, setWasAtStep] = useState(false);
  if (step && !wasAtStep) setWasAtStep(true);

  // A fresh page reads everything as the account that has signed in.
  const goOn = (outcome: Outcome) =>
    outcome.user ? location.replace(next) : void status.refetch();
  const resume = () => location.reload();

  if (codes) return <NewCodes codes={codes} onDone={resume} />;
  if (user) return <Navigate to={next} replace />;
  if (!step) {
    return (
      <Standalone title="Sign in">
        {wasAtStep && <Note>That sign-in has ended. Start again.</Note>}
        <FirstFactorStep onDone={goOn} />
      </Standalone>
    );
  }

  return (
    <Standalone title={titles[step.step]}>
      <Suspense fallback={<Loading />}>
        {step.step === 'second_factor' ? (
          <SecondFactorStep step={step} onDone={goOn} />
        ) : (
          <EnrolmentStep step={step} onAdded={(made) => (made ? setCodes(made) : resume())} />
        )}
      </Suspense>
      <Text size="sm" c="dimmed" ta="center">
        Signing in as {step.username}.{' '}
        <Anchor component="button" onClick={() => void abandon.run().then(resume, notifyFailure)}>
          Cancel
        </Anchor>
      </Text>
    </Standalone>
  );
}

function NewCodes(props: { codes: string[]; onDone: () => void }) {
  // Back from a password manager, the shell would find the account and may draw the page afresh.
  useEffect(() => {
    focusManager.setFocused(false);
    return () => focusManager.setFocused(undefined);
  }, []);
  return (
    <Standalone title="Save your recovery codes">
      <RecoveryCodes {...props} />
    </Standalone>
  );
}
