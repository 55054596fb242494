import { NumberInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useChange } from '../../app/api/use-change.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';

export function GrantButton({ account }: { account: { id: number; username: string } }) {
  return (
    <DialogButton
      label="Grant invites"
      title={`Grant invites to ${account.username}`}
      variant="default"
    >
      {(close) => <GrantForm userId={account.id} onDone={close} />}
    </DialogButton>
  );
}

function GrantForm({ userId, onDone }: { userId: number; onDone: () => void }) {
  const form = useForm({ initialValues: { count: 1 } });
  const grant = useChange('POST /api/admin/invites/grant', { form });
  return (
    <Form
      form={form}
      onSubmit={({ count }) => grant.run({ body: { userId, count } }).then(onDone)}
      submitLabel="Grant"
    >
      <NumberInput
        label="How many"
        description="A negative number takes invites away."
        data-autofocus
        {...form.getInputProps('count')}
      />
    </Form>
  );
}
