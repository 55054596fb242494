import { Button, Checkbox, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Answer, Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useVisit } from '../../app/visit.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Note } from '../../ui/note.tsx';
import { TermsFields, usualTerms, withDays } from './terms.tsx';

type Account = Pick<Item<'GET /api/mod/users'>, 'id' | 'username' | 'ban'>;
type Outcome = Answer<'POST /api/admin/users/:id/ban'>['address']['outcome'];

const outcomes: Record<Outcome, (address: string) => string> = {
  listed: (address) => `${address} is banned too, for as long as they are.`,
  not_asked: () => 'No address was banned.',
  unknown: () => 'No address was banned, since they have never signed in.',
  shared: (address) => `${address} was not banned, since another member uses it too.`,
  this_machine: (address) => `${address} was not banned, since it belongs to this machine.`,
  trusted_proxy: (address) => `${address} was not banned, since it is a trusted proxy.`,
  own_address: (address) => `${address} was not banned, since it is yours too.`,
};

/** Bans an account, or changes and lifts the ban that it has. */
export function BanButtons({ account }: { account: Account }) {
  const { id, username, ban } = account;
  const { user } = useVisit();
  const unban = useChange('POST /api/admin/users/:id/unban', {
    done: `${username} is no longer banned. An address that was banned with them stays listed.`,
  });
  if (id === user?.id) return null;
  if (ban?.liftable === 'admin' && !user?.isAdmin) return <Hint>Only an admin can lift this</Hint>;

  const look = { variant: 'default', size: 'xs' };
  return (
    <>
      <DialogButton {...look} label={ban ? 'Change' : 'Ban'} title={`Ban ${username}`}>
        {(close) => <BanForm account={account} onDone={close} />}
      </DialogButton>
      {ban && (
        <Button {...look} loading={unban.isBusy} onClick={() => unban.start({ params: { id } })}>
          Lift the ban
        </Button>
      )}
    </>
  );
}

function BanForm({ account, onDone }: { account: Account; onDone: () => void }) {
  const { id, username, ban: before } = account;
  const form = useForm({
    initialValues: {
      reason: before?.reason ?? '',
      durationDays: before ? (before.until ?? '') : usualTerms.durationDays,
      banAddress: true,
    },
  });
  const ban = useChange('POST /api/admin/users/:id/ban', { form });

  if (ban.answer) {
    const { ip, outcome } = ban.answer.address;
    return (
      <Stack>
        <Text size="sm">{username} is banned.</Text>
        <Note>{outcomes[outcome](ip ? `Their last address, ${ip},` : 'Their last address')}</Note>
        <Button ml="auto" autoFocus onClick={onDone}>
          Done
        </Button>
      </Stack>
    );
  }
  return (
    <Form
      form={form}
      onSubmit={(terms) => ban.run({ params: { id }, body: withDays(terms) })}
      submitLabel="Ban"
      danger
    >
      <Hint>They are signed out at once, and their keys, torrents and invites stop working.</Hint>
      <TermsFields
        form={form}
        until={before?.until}
        reasonHelp="They read it when they try to sign in."
      />
      <Checkbox
        label="Ban their last address too"
        description="Never one that you, another member, this machine or a trusted proxy uses."
        {...form.getInputProps('banAddress', { type: 'checkbox' })}
      />
    </Form>
  );
}
