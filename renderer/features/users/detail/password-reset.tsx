import { Button, Checkbox } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useChange } from '../../../app/api/use-change.ts';
import { CopyField } from '../../../ui/copy-field.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Form } from '../../../ui/form.tsx';
import { Hint } from '../../../ui/hint.tsx';
import { Section } from '../../../ui/section.tsx';
import { ShownOnce } from '../../../ui/shown-once.tsx';
import { Time } from '../../../ui/time.tsx';
import { OutOfReach } from '../../network/out-of-reach.tsx';
import type { AccountProps } from './account.ts';

export function PasswordReset({ account }: AccountProps) {
  const { id, username, disabled, ban, reset_link_expires_at: expiresAt } = account;
  const withdraw = useChange('DELETE /api/v1/admin/users/:id/password-reset');
  const isShutOut = disabled || ban !== null;
  const advice = isShutOut
    ? 'It cannot be reset while the account is disabled or banned.'
    : 'If they are locked out, send them a link that sets a new one.';
  const look = { variant: 'default' };
  return (
    <Section
      title="Password"
      description={
        expiresAt ? (
          <>
            A reset link is waiting to be used. It expires <Time at={expiresAt} />.
          </>
        ) : (
          advice
        )
      }
      actions={
        <>
          {expiresAt && (
            <Button
              {...look}
              loading={withdraw.isBusy}
              onClick={() => withdraw.start({ params: { id } })}
            >
              Revoke the link
            </Button>
          )}
          <DialogButton
            {...look}
            label="Make a reset link"
            title={`Reset the password of ${username}`}
            disabled={isShutOut}
          >
            {(close) => <ResetForm account={account} onDone={close} />}
          </DialogButton>
        </>
      }
    />
  );
}

function ResetForm({ account: { id }, onDone }: AccountProps & { onDone: () => void }) {
  const form = useForm({ initialValues: { clear_second_factors: false, force: false } });
  const make = useChange('POST /api/v1/admin/users/:id/password-reset', { form });
  if (make.answer) {
    return (
      <ShownOnce onDone={onDone}>
        <CopyField label="Reset link" value={make.answer.link} />
        <OutOfReach address={make.answer.link} />
      </ShownOnce>
    );
  }
  return (
    <Form
      form={form}
      onSubmit={(body) => make.run({ params: { id }, body })}
      submitLabel="Make the link"
    >
      <Hint>The link works once, within a day.</Hint>
      <Checkbox
        label="Stop the old password now, and sign them out"
        description="For a password that someone else may know. Otherwise it works until the link is used."
        {...form.getInputProps('force', { type: 'checkbox' })}
      />
      <Checkbox
        label="Remove their second factors too"
        description="For a lost phone or passkey. Whoever holds the link then needs nothing else."
        {...form.getInputProps('clear_second_factors', { type: 'checkbox' })}
      />
    </Form>
  );
}
