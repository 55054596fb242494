import { Anchor, Badge, Button, Group, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconUserSearch } from '@tabler/icons-react';
import { Link } from 'react-router';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Card } from '../../ui/card.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { FilterChips } from '../../ui/filter-chips.tsx';
import { SearchInput } from '../../ui/filter-input.tsx';
import { Form } from '../../ui/form.tsx';
import { count } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Time } from '../../ui/time.tsx';
import { useFilters } from '../../ui/use-filters.ts';

type Member = Item<'GET /api/admin/torznab/users'>;

export function MembersTab() {
  const { values, set, paging } = useFilters(['q', 'access']);
  const onlyBlocked = values.access === 'blocked';
  const members = useRead(
    onlyBlocked ? 'GET /api/admin/torznab/blacklist' : 'GET /api/admin/torznab/users',
    { query: { search: values.q, ...paging.query } },
  );
  const nobody = values.q ? 'Nobody here has such a name' : 'Nobody is blocked';
  return (
    <Card>
      <Group>
        <SearchInput
          label="Search by name"
          maxLength={64}
          value={values.q}
          onChange={(q) => set({ q })}
        />
        <FilterChips
          label="Access"
          choices={[{ value: 'blocked', label: 'Blocked' }]}
          value={onlyBlocked ? 'blocked' : ''}
          onChange={(access) => set({ access })}
        />
      </Group>
      <Listed read={members} paging={paging} empty={<Empty icon={IconUserSearch} title={nobody} />}>
        {(items) => (
          <Rows>
            {items.map((member) => (
              <MemberRow key={member.id} member={member} />
            ))}
          </Rows>
        )}
      </Listed>
    </Card>
  );
}

const small = { variant: 'default', size: 'xs' } as const;

function MemberRow({ member }: { member: Member }) {
  const { id, username, blockedAt, blockReason, requests, lastUsedAt } = member;
  const unblock = useChange('POST /api/admin/torznab/unblock');
  const reset = useChange('POST /api/admin/torznab/users/:id/reset', {
    done: `${username} has a new key.`,
  });
  return (
    <Row
      title={username}
      badges={blockedAt !== null && <Badge color="red">Blocked</Badge>}
      detail={
        <>
          {lastUsedAt === null ? (
            'No request in the log'
          ) : (
            <div>
              <Anchor component={Link} to={`?tab=log&member=${id}`}>
                {count(requests, 'request')}
              </Anchor>{' '}
              · Last used <Time at={lastUsedAt} />
            </div>
          )}
          {blockedAt !== null && (
            <div>
              Blocked <Time at={blockedAt} />
              {blockReason && `: ${blockReason}`}
            </div>
          )}
        </>
      }
      actions={
        <>
          <ConfirmButton
            {...small}
            label="Reset the key"
            title={`Reset the Torznab key of ${username}?`}
            confirmLabel="Reset the key"
            onConfirm={() => reset.run({ params: { id } })}
          >
            Their programs stop working until they copy the new key from their account.
          </ConfirmButton>
          {blockedAt === null ? (
            <DialogButton {...small} label="Block" title={`Block ${username} from Torznab?`}>
              {() => <BlockForm id={id} />}
            </DialogButton>
          ) : (
            <Button
              {...small}
              loading={unblock.isBusy}
              onClick={() => unblock.start({ body: { userId: id } })}
            >
              Unblock
            </Button>
          )}
        </>
      }
    />
  );
}

function BlockForm({ id }: { id: number }) {
  const form = useForm({ initialValues: { reason: '' } });
  const block = useChange('POST /api/admin/torznab/users/:id/block', { form });
  return (
    <Form
      form={form}
      onSubmit={(body) => block.run({ params: { id }, body })}
      submitLabel="Block"
      danger
    >
      <Hint>A new key does not lift the block. They can still use the site, and seed.</Hint>
      <TextInput
        label="Reason"
        description="Optional, and only for admins to see."
        data-autofocus
        {...form.getInputProps('reason')}
      />
    </Form>
  );
}
