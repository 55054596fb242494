import { Autocomplete, List, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useNavigate } from 'react-router';
import { useChange } from '../../../app/api/use-change.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { useVisit } from '../../../app/visit.ts';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Form } from '../../../ui/form.tsx';
import { formatNumber } from '../../../ui/format.ts';
import { Note } from '../../../ui/note.tsx';
import { Section } from '../../../ui/section.tsx';
import type { AccountProps } from './account.ts';

const fates = {
  handed_over: 'go to the owner that you name',
  kept: 'stay, without their name',
  deleted: 'are deleted',
};

export function Deletion({ account }: AccountProps) {
  const isOwn = useVisit().user?.id === account.id;
  return (
    <Section
      title="Delete the account"
      description={
        isOwn
          ? 'Only another admin can delete your account.'
          : 'This cannot be undone. Disabling or banning can.'
      }
      actions={
        <DialogButton
          label="Delete"
          title={`Delete ${account.username}?`}
          variant="light"
          color="red"
          disabled={isOwn}
        >
          {() => <DeletionForm account={account} />}
        </DialogButton>
      }
    />
  );
}

function DeletionForm({ account: { id, username, holdings, is_owner } }: AccountProps) {
  const navigate = useNavigate();
  const needsOwner = holdings.some(({ fate }) => fate === 'handed_over');
  const form = useForm({ initialValues: { new_owner: useVisit().user?.username ?? '' } });
  const candidates = useRead('GET /api/v1/admin/users', {
    query: { show: 'active', q: form.isDirty() ? form.values.new_owner : '', limit: 10 },
    enabled: needsOwner,
  });
  const remove = useChange('DELETE /api/v1/admin/users/:id', {
    form,
    reread: 'later',
    done: `${username} is deleted.`,
  });

  async function submit(query: typeof form.values) {
    await remove.run({ params: { id }, query: needsOwner ? query : {} });
    await navigate('/admin/users', { replace: true });
  }

  return (
    <Form form={form} onSubmit={submit} submitLabel="Delete for good" danger>
      <List size="sm" spacing={4}>
        <List.Item>Their profile, tracker keys, totals and download history are deleted.</List.Item>
        {holdings.map(({ label, count, names, fate }) => (
          <List.Item key={label}>
            {label} ({formatNumber(count)}) {fates[fate]}.
            {names && (
              <Text size="xs" c="dimmed" lineClamp={3}>
                {names.join(' · ')}
              </Text>
            )}
          </List.Item>
        ))}
      </List>
      {is_owner && (
        <Note>
          The desktop window signs in as {username}. It will use the oldest admin instead.
        </Note>
      )}
      {needsOwner && (
        <Autocomplete
          label="New owner"
          data={candidates.data?.items.flatMap((user) => (user.id === id ? [] : user.username))}
          filter={({ options }) => options}
          {...form.getInputProps('new_owner')}
        />
      )}
    </Form>
  );
}
