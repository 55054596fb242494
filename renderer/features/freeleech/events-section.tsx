import { Badge } from '@mantine/core';
import {
  IconConfetti,
  IconPencil,
  IconPlayerPause,
  IconPlayerPlay,
  IconPlus,
} from '@tabler/icons-react';
import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { formatTime } from '../../ui/format.ts';
import { IconButton } from '../../ui/icon-button.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { type BonusEvent, EventForm } from './event-form.tsx';
import { describeMultipliers } from './multipliers.ts';

const looks = {
  active: { color: 'green', label: 'Running' },
  scheduled: { color: 'harbor', label: 'Scheduled' },
  ended: { color: 'gray', label: 'Ended' },
  disabled: { color: 'yellow', label: 'Paused' },
};

export function EventsSection() {
  const { paging } = useFilters([], 20);
  const read = useRead('GET /api/admin/bonus-events', {
    query: paging.query,
    refreshMs: MINUTE_MS,
  });
  const empty = (
    <Empty icon={IconConfetti} title="No events yet">
      A freeleech lets new members download without spoiling their ratio.
    </Empty>
  );
  return (
    <Section
      title="Events"
      description="An event holds for every torrent. Where several overlap, members get the best of each."
      actions={
        <DialogButton label="New event" icon={IconPlus}>
          {(close) => <EventForm onDone={close} />}
        </DialogButton>
      }
    >
      <Listed read={read} paging={paging} empty={empty}>
        {(events) => (
          <Rows>
            {events.map((event) => (
              <EventRow key={event.id} event={event} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function EventRow({ event }: { event: BonusEvent }) {
  const { title, type, status, startsAt, endsAt } = event;
  return (
    <Row
      title={<bdi>{title}</bdi>}
      badges={
        <>
          <Badge color={looks[status].color}>{looks[status].label}</Badge>
          {type === 'pool' && <Badge color="gray">Paid by members</Badge>}
        </>
      }
      detail={
        <>
          {describeMultipliers(event)}
          <div>
            {formatTime(startsAt)} to {formatTime(endsAt)}
          </div>
        </>
      }
      actions={type !== 'pool' && <EventActions event={event} />}
    />
  );
}

function EventActions({ event }: { event: BonusEvent }) {
  const { id, title, status, enabled } = event;
  const toggle = useChange('POST /api/admin/bonus-events/:id/toggle');
  const remove = useChange('DELETE /api/admin/bonus-events/:id', {
    done: `“${title}” is deleted.`,
  });
  return (
    <>
      {status !== 'ended' && (
        <IconButton
          icon={enabled ? IconPlayerPause : IconPlayerPlay}
          label={`${enabled ? 'Pause' : 'Resume'} “${title}”`}
          loading={toggle.isBusy}
          onClick={() => toggle.start({ params: { id } })}
        />
      )}
      <DialogButton label={`Edit “${title}”`} icon={IconPencil} iconOnly>
        {(close) => <EventForm event={event} onDone={close} />}
      </DialogButton>
      <DeleteButton label={`Delete “${title}”`} onConfirm={() => remove.run({ params: { id } })}>
        What was counted while it ran stays as it is.
      </DeleteButton>
    </>
  );
}
