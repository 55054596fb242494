import { Button, Progress } from '@mantine/core';
import type { ReactNode } from 'react';
import { useChange } from '../../app/api/use-change.ts';
import { useSetting } from '../../app/api/use-setting.ts';
import { Contributions } from '../../app/contributions.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { guidePath, useClients } from '../connect/clients.ts';
import { type Action, ActionLink } from './action-link.tsx';
import { Mark } from './mark.tsx';
import { TallyContext, useTallied, useTally } from './tally.ts';

const SETTING = 'home.firstSteps';

export function FirstSteps() {
  const isShown = useSetting(SETTING) === true;
  const save = useChange('PATCH /api/v1/admin/settings', {
    done: 'The first steps are hidden. Settings can bring them back.',
  });
  const { report, countOf } = useTally<'todo' | 'done'>();
  if (!isShown) return null;

  const [done, all] = [countOf('done'), countOf('done', 'todo')];
  const dismiss = (
    <Button
      variant="default"
      size="xs"
      loading={save.isBusy}
      onClick={() => save.start({ body: { [SETTING]: false } })}
    >
      Dismiss
    </Button>
  );
  return (
    <Section title="First steps" description={`${done} of ${all} done`} actions={dismiss}>
      <Progress aria-label="First steps done" value={(100 * done) / (all || 1)} color="green" />
      <TallyContext value={report}>
        <Rows>
          <Contributions to="firstSteps" />
        </Rows>
      </TallyContext>
    </Section>
  );
}

interface FirstStepProps {
  title: string;
  /** Undefined until it is known. */
  isDone: boolean | undefined;
  action: Action;
  /** Why it is worth doing. */
  children: ReactNode;
}

export function FirstStep({ title, isDone, action, children }: FirstStepProps) {
  useTallied(isDone ? 'done' : 'todo');
  if (isDone) return <Row picture={<Mark state="done" />} title={title} />;
  return (
    <Row
      picture={<Mark state={isDone === undefined ? 'checking' : 'todo'} />}
      title={title}
      detail={children}
      actions={<ActionLink {...action} />}
    />
  );
}

type ConnectStepProps = Pick<FirstStepProps, 'title' | 'children'> & {
  clients: [string, ...string[]];
};

/** Done once any of these clients has called. */
export function ConnectStep({ clients, ...step }: ConnectStepProps) {
  const isDone = useClients().data?.items.some(
    ({ id, last_call_at }) => clients.includes(id) && last_call_at !== null,
  );
  const action = { label: 'Show how', to: guidePath(clients[0]) };
  return <FirstStep {...step} isDone={isDone} action={action} />;
}
