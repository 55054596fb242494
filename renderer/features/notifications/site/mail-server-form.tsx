import { NativeSelect, NumberInput, PasswordInput, SimpleGrid, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useChange } from '../../../app/api/use-change.ts';
import { Form } from '../../../ui/form.tsx';
import { Hint } from '../../../ui/hint.tsx';
import { verbatim } from '../../../ui/verbatim.ts';
import { ForgetButton, type SiteFormProps } from './site-forms.tsx';

const securities = [
  { value: 'starttls', label: 'STARTTLS' },
  { value: 'tls', label: 'TLS' },
  { value: 'none', label: 'None' },
];

export function MailServerForm({ channel, onDone }: SiteFormProps) {
  const blank = { host: '', port: 587, security: 'starttls' as const, username: '', from: '' };
  const form = useForm({
    initialValues: { mailServer: { ...(channel.mailServer ?? blank), password: '' } },
  });
  const save = useChange('PUT /api/admin/notification-channels/:type', { form });
  const input = (name: string) => form.getInputProps(`mailServer.${name}`);

  function submit({ mailServer: { password, ...server } }: typeof form.values) {
    const mailServer = { ...server, password: password || undefined };
    return save.run({ params: { type: 'email' }, body: { mailServer } }).then(onDone);
  }

  return (
    <Form
      form={form}
      onSubmit={submit}
      submitLabel="Save"
      otherActions={
        channel.mailServer && (
          <ForgetButton channel={channel} body={{ mailServer: null }} onDone={onDone} />
        )
      }
    >
      <TextInput
        label="Mail server"
        placeholder="smtp.example.org"
        {...verbatim}
        data-autofocus
        {...input('host')}
      />
      <SimpleGrid cols={2}>
        <NativeSelect label="Encryption" data={securities} {...input('security')} />
        <NumberInput label="Port" min={1} max={65535} {...input('port')} />
      </SimpleGrid>
      <Hint>STARTTLS is usual on port 587, and TLS on 465.</Hint>
      <TextInput label="Username" autoComplete="off" {...verbatim} {...input('username')} />
      <PasswordInput
        label="Password"
        description={channel.tokenSet && 'Leave it empty to keep it, unless the server is another.'}
        autoComplete="new-password"
        {...input('password')}
      />
      <TextInput
        type="email"
        label="Sender's address"
        placeholder="homeport@example.org"
        {...input('from')}
      />
    </Form>
  );
}
