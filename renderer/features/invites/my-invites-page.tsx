import { IconPlus, IconTicket } from '@tabler/icons-react';
import { Navigate } from 'react-router';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { Card } from '../../ui/card.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { count } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Page } from '../../ui/page.tsx';
import { Rows } from '../../ui/rows.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { ClosedNote } from './closed-note.tsx';
import { InviteRow } from './invite-row.tsx';
import { NewInvites } from './new-invites.tsx';

export default function MyInvitesPage() {
  // An admin needs no allowance, and would find only a button that cannot be pressed.
  return useVisit().user?.isAdmin ? <Navigate to="/admin/invites" replace /> : <MyInvites />;
}

function MyInvites() {
  const { paging } = useFilters([], 20);
  const invites = useRead('GET /api/invites', { query: paging.query });
  const left = invites.data?.invitesRemaining;
  const empty = (
    <Empty icon={IconTicket} title="You have invited nobody yet">
      {left ? 'Make an invite and send its link to a friend.' : 'An admin can give you invites.'}
    </Empty>
  );

  return (
    <Page
      title="Invite a friend"
      description={
        left !== undefined &&
        `You have ${count(left, 'invite')} left. One that you revoke comes back.`
      }
      actions={
        <DialogButton label="New invite" icon={IconPlus} disabled={!left}>
          {(close) => <NewInvites own onDone={close} />}
        </DialogButton>
      }
    >
      <ClosedNote />
      <Card>
        <Listed read={invites} paging={paging} empty={empty}>
          {(items) => (
            <Rows>
              {items.map((invite) => (
                <InviteRow key={invite.id} invite={invite} own />
              ))}
            </Rows>
          )}
        </Listed>
      </Card>
    </Page>
  );
}
