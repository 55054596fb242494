import { Anchor, Badge, Button, Text } from '@mantine/core';
import { IconBell, IconCheck } from '@tabler/icons-react';
import { Link } from 'react-router';
import type { Item } from '../../../app/api/contract.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { Breakable } from '../../../ui/breakable.tsx';
import { Empty } from '../../../ui/empty.tsx';
import { FilterChips } from '../../../ui/filter-chips.tsx';
import { formatNumber } from '../../../ui/format.ts';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Listed } from '../../../ui/listed.tsx';
import { Row, Rows } from '../../../ui/rows.tsx';
import { Section } from '../../../ui/section.tsx';
import { Time } from '../../../ui/time.tsx';
import { useFilters } from '../../../ui/use-filters.ts';

export function Inbox() {
  const { values, isFiltered, set, paging } = useFilters(['unread'], 20);
  const inbox = useRead('GET /api/me/notifications', {
    query: { unread: isFiltered ? 'true' : undefined, ...paging.query },
  });
  const readAll = useChange('POST /api/me/notifications/read-all');
  const unread = inbox.data?.unread ?? 0;
  return (
    <Section
      title={unread > 0 ? `${formatNumber(unread)} unread` : 'Your inbox'}
      actions={
        unread > 0 && (
          <Button variant="default" loading={readAll.isBusy} onClick={() => readAll.start()}>
            Mark all as read
          </Button>
        )
      }
    >
      <FilterChips
        label="Show"
        choices={[{ value: 'true', label: 'Unread' }]}
        value={values.unread}
        onChange={(choice) => set({ unread: choice })}
      />
      <Listed
        read={inbox}
        paging={paging}
        empty={
          <Empty icon={IconBell} title={isFiltered ? 'You have read everything' : 'Nothing yet'}>
            News of your uploads, saved searches and sign-ins comes here.
          </Empty>
        }
      >
        {(items) => (
          <Rows>
            {items.map((item) => (
              <NotificationRow key={item.id} {...item} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function NotificationRow(notification: Item<'GET /api/me/notifications'>) {
  const { id, title, text, link, read, createdAt } = notification;
  const marking = useChange('POST /api/me/notifications/:id/read');
  function markRead() {
    if (!read) marking.start({ params: { id } });
  }
  return (
    <Row
      title={
        link ? (
          <Anchor component={Link} to={link} dir="auto" onClick={markRead}>
            <Breakable>{title}</Breakable>
          </Anchor>
        ) : (
          <bdi>{title}</bdi>
        )
      }
      badges={!read && <Badge>New</Badge>}
      detail={
        <>
          <Text inherit dir="auto" lineClamp={4}>
            {text}
          </Text>
          <Time at={createdAt} />
        </>
      }
      actions={
        !read && (
          <IconButton
            icon={IconCheck}
            label="Mark as read"
            loading={marking.isBusy}
            onClick={markRead}
          />
        )
      }
    />
  );
}
