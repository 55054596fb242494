import { Badge, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconPlus } from '@tabler/icons-react';
import { useNavigate } from 'react-router';
import { useChange } from '../../../app/api/use-change.ts';
import { useVisit } from '../../../app/visit.ts';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Form } from '../../../ui/form.tsx';
import { Row, Rows } from '../../../ui/rows.tsx';
import { Section } from '../../../ui/section.tsx';
import type { AppProps } from '../app.ts';

export function PeopleSection({ app }: AppProps) {
  const { owner, maintainers, can_administer } = app.management;
  const params = { id: app.id };
  const add = useChange('POST /api/v1/apps/:id/maintainers');
  const transfer = useChange('POST /api/v1/admin/apps/:id/transfer', {
    done: 'The app is transferred.',
  });

  const addButton = can_administer && (
    <DialogButton label="Add a co-maintainer" icon={IconPlus} variant="default">
      {(close) => (
        <UsernameForm
          submitLabel="Add"
          onSubmit={(body) => add.run({ params, body }).then(close)}
        />
      )}
    </DialogButton>
  );
  const transferButton = useVisit().user?.isAdmin && (
    <DialogButton
      label="Transfer"
      title="Give the app to another account"
      variant="default"
      size="xs"
    >
      {(close) => (
        <UsernameForm
          description="The present owner no longer manages the app, unless they are an admin."
          submitLabel="Transfer"
          onSubmit={(body) => transfer.run({ params, body }).then(close)}
        />
      )}
    </DialogButton>
  );

  return (
    <Section
      title="Maintainers"
      description="Co-maintainers upload and edit. Only the owner decides who sees the app, or deletes it."
      actions={addButton}
    >
      <Rows>
        <Row
          title={owner?.username ?? 'Nobody'}
          badges={
            <>
              <Badge>Owner</Badge>
              {owner?.disabled && <Badge color="red">Disabled</Badge>}
            </>
          }
          actions={transferButton}
        />
        {maintainers.map((person) => (
          <CoMaintainer key={person.id} app={app} person={person} />
        ))}
      </Rows>
    </Section>
  );
}

function CoMaintainer({ app, person }: AppProps & { person: { id: number; username: string } }) {
  const navigate = useNavigate();
  const { can_administer } = app.management;
  const isSelf = useVisit().user?.id === person.id;
  const losesPage = isSelf && !can_administer;
  const remove = useChange('DELETE /api/v1/apps/:id/maintainers/:userId', {
    reread: losesPage ? 'later' : 'now',
  });
  const label = isSelf ? 'Step down' : 'Remove';

  async function confirm() {
    await remove.run({ params: { id: app.id, userId: person.id } });
    if (losesPage) await navigate('/my-apps');
  }

  const button = (
    <ConfirmButton
      label={label}
      title={isSelf ? 'Step down?' : `Remove ${person.username}?`}
      variant="default"
      size="xs"
      confirmLabel={label}
      onConfirm={confirm}
    >
      {isSelf ? 'You' : 'They'} can no longer upload to this app or edit it, and the deploy tokens
      that {isSelf ? 'you' : 'they'} made stop working.
    </ConfirmButton>
  );
  return <Row title={person.username} actions={(can_administer || isSelf) && button} />;
}

interface UsernameFormProps {
  description?: string;
  submitLabel: string;
  onSubmit: (values: { username: string }) => Promise<void>;
}

function UsernameForm({ description, ...submission }: UsernameFormProps) {
  const form = useForm({
    initialValues: { username: '' },
    validate: { username: isNotEmpty('This is required.') },
  });
  return (
    <Form form={form} {...submission}>
      <TextInput
        label="Username"
        description={description}
        autoCapitalize="none"
        autoComplete="off"
        data-autofocus
        {...form.getInputProps('username')}
      />
    </Form>
  );
}
