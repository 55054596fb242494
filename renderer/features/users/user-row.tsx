import { Avatar, Badge, Button, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useVisit } from '../../app/visit.ts';
import { changedValues } from '../../ui/changed-values.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { Row } from '../../ui/rows.tsx';
import { Time } from '../../ui/time.tsx';
import { RightsFields } from './rights-fields.tsx';
import { UserLink } from './user-link.tsx';

type Account = Item<'GET /api/v1/admin/users'>;

export function UserRow({ account }: { account: Account }) {
  const { id, username, display_name, email, bio, last_login_at } = account;
  const isOwn = useVisit().user?.id === id;

  return (
    <Row
      picture={<Avatar name={username} color={account.disabled ? 'gray' : 'harbor'} aria-hidden />}
      title={
        <>
          <UserLink user={account} />
          {isOwn && ' (you)'}
        </>
      }
      badges={<AccountBadges account={account} />}
      detail={
        <>
          {display_name && (
            <>
              <bdi>{display_name}</bdi> ·{' '}
            </>
          )}
          {email && `${email} · `}
          {last_login_at ? (
            <>
              Signed in <Time at={last_login_at} />
            </>
          ) : (
            'Has never signed in'
          )}
          {bio && (
            <Text inherit dir="auto" lineClamp={2} title={bio}>
              {bio}
            </Text>
          )}
        </>
      }
      actions={<AccountActions account={account} />}
    />
  );
}

export function AccountBadges({ account }: { account: Account }) {
  return (
    <>
      {account.is_admin && <Badge>Admin</Badge>}
      {!account.is_admin && account.is_moderator && <Badge>Moderator</Badge>}
      {!account.is_admin && account.is_uploader && <Badge color="gray">Uploader</Badge>}
      {!account.is_admin && account.sees_private_apps && (
        <Badge color="gray">Sees private apps</Badge>
      )}
      {account.disabled && <Badge color="red">Disabled</Badge>}
      {account.ban && <Badge color="red">Banned</Badge>}
    </>
  );
}

export function AccountActions({ account }: { account: Account }) {
  const { id, username } = account;
  const isOwn = useVisit().user?.id === id;
  const edit = useChange('PATCH /api/v1/admin/users/:id');
  const setDisabled = (disabled: boolean) => ({ params: { id }, body: { disabled } });
  return (
    <>
      <DialogButton label="Rights" title={`Rights of ${username}`} variant="default" size="xs">
        {(close) => <RightsForm account={account} onDone={close} />}
      </DialogButton>
      {account.disabled ? (
        <Button
          variant="default"
          size="xs"
          loading={edit.isBusy}
          onClick={() => edit.start(setDisabled(false))}
        >
          Enable
        </Button>
      ) : (
        <ConfirmButton
          label="Disable"
          title={`Disable ${username}?`}
          variant="default"
          size="xs"
          disabled={isOwn}
          confirmLabel="Disable"
          onConfirm={() => edit.run(setDisabled(true))}
        >
          The account is signed out everywhere, and its keys and phones stop working until you
          enable it again. Its apps stay.
        </ConfirmButton>
      )}
    </>
  );
}

function RightsForm({ account, onDone }: { account: Account; onDone: () => void }) {
  const { id, is_admin, is_moderator, is_uploader, sees_private_apps } = account;
  const form = useForm({
    initialValues: { is_admin, is_moderator, is_uploader, sees_private_apps },
  });
  const edit = useChange('PATCH /api/v1/admin/users/:id', { form });
  return (
    <Form
      form={form}
      onSubmit={() => edit.run({ params: { id }, body: changedValues(form) }).then(onDone)}
      submitLabel="Save"
      disabled={!form.isDirty()}
    >
      <RightsFields form={form} />
    </Form>
  );
}
