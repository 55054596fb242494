import { Anchor, NativeSelect } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconX } from '@tabler/icons-react';
import { Link, useParams } from 'react-router';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { Listed } from '../../ui/listed.tsx';
import { RoleBadge } from '../../ui/person.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';

type HeldRole = Item<'GET /api/admin/users/:id/roles'>;

export default function UserRolesPanel() {
  const id = Number(useParams().id);
  const held = useRead('GET /api/admin/users/:id/roles', { params: { id } });
  const all = useRead('GET /api/admin/roles').data?.items ?? [];
  // An earned role can be given too, which makes it stay.
  const choices = all
    .filter((role) => !held.data?.items.some((own) => own.id === role.id && own.assignedManually))
    .map((role) => ({ value: String(role.id), label: role.name }));
  const give = choices.length > 0 && (
    <DialogButton label="Give a role" variant="default">
      {(close) => <GiveForm id={id} choices={choices} onDone={close} />}
    </DialogButton>
  );
  const none = (
    <Hint>
      None.{' '}
      <Anchor component={Link} to="/admin/tracker/roles">
        See all roles
      </Anchor>
      .
    </Hint>
  );
  return (
    <Section title="Tracker roles" actions={give}>
      <Listed read={held} empty={none}>
        {(roles) => (
          <Rows>
            {roles.map((role) => (
              <HeldRow key={role.id} id={id} role={role} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function HeldRow({ id, role }: { id: number; role: HeldRole }) {
  const take = useChange('DELETE /api/admin/users/:id/roles/:roleId', {
    done:
      role.assignmentMode === 'auto'
        ? 'Taken away. It comes back if the member meets its rules.'
        : undefined,
  });
  return (
    <Row
      title={<RoleBadge role={role} />}
      detail={
        <>
          {role.assignedManually ? 'Given' : 'Earned'} <Time at={role.assignedAt} />
        </>
      }
      actions={
        <IconButton
          icon={IconX}
          label={`Take away “${role.name}”`}
          loading={take.isBusy}
          onClick={() => take.start({ params: { id, roleId: role.id } })}
        />
      }
    />
  );
}

interface GiveFormProps {
  id: number;
  choices: { value: string; label: string }[];
  onDone: () => void;
}

function GiveForm({ id, choices, onDone }: GiveFormProps) {
  const form = useForm({ initialValues: { roleId: choices[0]?.value } });
  const give = useChange('POST /api/admin/users/:id/roles', { form });
  return (
    <Form
      form={form}
      onSubmit={({ roleId }) =>
        give.run({ params: { id }, body: { roleId: Number(roleId) } }).then(onDone)
      }
      submitLabel="Give it"
    >
      <NativeSelect
        label="Role"
        description="No rule takes away a role that you give."
        data={choices}
        data-autofocus
        {...form.getInputProps('roleId')}
      />
    </Form>
  );
}
