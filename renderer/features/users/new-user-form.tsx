import { PasswordInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useChange } from '../../app/api/use-change.ts';
import { Form } from '../../ui/form.tsx';
import { verbatim } from '../../ui/verbatim.ts';
import { RightsFields } from './rights-fields.tsx';

export function NewUserForm({ onDone }: { onDone: () => void }) {
  const form = useForm({
    initialValues: {
      username: '',
      password: '',
      is_admin: false,
      is_moderator: false,
      is_uploader: false,
      sees_private_apps: true,
    },
  });
  const create = useChange('POST /api/v1/admin/users', { form, done: 'The account is ready.' });
  return (
    <Form
      form={form}
      onSubmit={(body) => create.run({ body }).then(onDone)}
      submitLabel="Create the account"
    >
      <TextInput
        label="Username"
        autoComplete="off"
        {...verbatim}
        data-autofocus
        {...form.getInputProps('username')}
      />
      <PasswordInput
        label="First password"
        description="Pass it on yourself. They can change it once they are signed in."
        autoComplete="new-password"
        {...form.getInputProps('password')}
      />
      <RightsFields form={form} />
    </Form>
  );
}
