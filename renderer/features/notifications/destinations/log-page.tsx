import { Badge, Button } from '@mantine/core';
import { IconSend, IconSendOff } from '@tabler/icons-react';
import { Link, useParams } from 'react-router';
import { SECOND_MS } from '../../../../server/platform/units.shared.ts';
import type { Item } from '../../../app/api/contract.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { Empty } from '../../../ui/empty.tsx';
import { count, formatDuration } from '../../../ui/format.ts';
import { Listed } from '../../../ui/listed.tsx';
import { isMissing } from '../../../ui/loaded.tsx';
import { PageNotice } from '../../../ui/page-notice.tsx';
import { Page } from '../../../ui/page.tsx';
import { Row, Rows } from '../../../ui/rows.tsx';
import { Section } from '../../../ui/section.tsx';
import { Time } from '../../../ui/time.tsx';
import { useFilters } from '../../../ui/use-filters.ts';
import type { Destination } from './destination-form.tsx';

const statuses = {
  waiting: { color: 'yellow', children: 'Waiting' },
  delivered: { color: 'green', children: 'Delivered' },
  given_up: { color: 'red', children: 'Given up' },
};

const backButton = (
  <Button component={Link} to="/admin/notifications" variant="default">
    All destinations
  </Button>
);

export default function LogPage() {
  const id = Number(useParams().id);
  const { paging } = useFilters([]);
  const destinations = useRead('GET /api/v1/admin/notifications').data?.items;
  const destination = destinations?.find((each) => each.id === id);
  const log = useRead('GET /api/v1/admin/notifications/:id/deliveries', {
    params: { id },
    query: paging.query,
    refreshMs: 2 * SECOND_MS,
  });
  if (isMissing(log)) {
    return (
      <PageNotice icon={IconSendOff} title="There is no such destination" action={backButton}>
        It may have been deleted.
      </PageNotice>
    );
  }
  return (
    <Page
      title={destination?.name ?? 'Destination'}
      description={destination?.enabled === false && 'It is switched off, so nothing is sent.'}
      actions={backButton}
    >
      <Section title="Delivery log" description="The newest 1,000, for 30 days.">
        <Listed
          read={log}
          paging={paging}
          empty={
            <Empty icon={IconSend} title="Nothing has been sent yet">
              Tests are not listed here.
            </Empty>
          }
        >
          {(items) => (
            <Rows>
              {items.map((delivery) => (
                <DeliveryRow key={delivery.id} delivery={delivery} destination={destination} />
              ))}
            </Rows>
          )}
        </Listed>
      </Section>
    </Page>
  );
}

interface DeliveryRowProps {
  delivery: Item<'GET /api/v1/admin/notifications/:id/deliveries'>;
  destination?: Destination;
}

function DeliveryRow({ delivery, destination }: DeliveryRowProps) {
  const { id, title, target, status, httpStatus, error, tries, durationMs, nextTryAt } = delivery;
  const replay = useChange('POST /api/v1/admin/notifications/:id/deliveries/:delivery/replay');
  return (
    <Row
      title={<bdi>{target ? `${title}: ${target}` : title}</bdi>}
      badges={<Badge {...statuses[status]} />}
      detail={
        <>
          <Time at={delivery.createdAt} /> · {count(tries, 'try', 'tries')}
          {durationMs !== null && ` · ${formatDuration(durationMs)}`}
          {nextTryAt && (
            <>
              {' '}
              · Next try <Time at={nextTryAt} />
            </>
          )}
          {error ? <div>{error}</div> : httpStatus && ` · It answered ${httpStatus}`}
        </>
      }
      actions={
        status !== 'waiting' &&
        destination?.enabled && (
          <Button
            variant="default"
            size="xs"
            loading={replay.isBusy}
            onClick={() => replay.start({ params: { id: destination.id, delivery: id } })}
          >
            Send again
          </Button>
        )
      }
    />
  );
}
