import { IconPlus, IconTicket } from '@tabler/icons-react';
import { useRead } from '../../app/api/use-read.ts';
import { Card } from '../../ui/card.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { FilterChips } from '../../ui/filter-chips.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Page } from '../../ui/page.tsx';
import { Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { SettingsForm } from '../settings/settings-form.tsx';
import { ClosedNote } from './closed-note.tsx';
import { InviteRow } from './invite-row.tsx';
import { statuses, statusNamed } from './invite.ts';
import { NewInvites } from './new-invites.tsx';
import { registrationSettings } from './setting-keys.ts';

export default function InvitesPage() {
  const { values, set, paging } = useFilters(['status'], 20);
  const status = statusNamed(values.status);
  const invites = useRead('GET /api/admin/invites', {
    query: { status: status?.value, ...paging.query },
  });
  const empty = status ? (
    <Empty icon={IconTicket} title={`No invite is ${status.label.toLowerCase()}`} />
  ) : (
    <Empty icon={IconTicket} title="No invites yet">
      Make one and send its link to a friend, who then chooses a name and a password.
    </Empty>
  );

  return (
    <Page
      title="Invites"
      description="Each lets one person create an account."
      actions={
        <DialogButton label="New invite" icon={IconPlus}>
          {(close) => <NewInvites onDone={close} />}
        </DialogButton>
      }
    >
      <ClosedNote />
      <Card>
        <FilterChips
          label="Status"
          choices={statuses}
          value={status?.value ?? ''}
          onChange={(value) => set({ status: value })}
        />
        <Listed read={invites} paging={paging} empty={empty}>
          {(items) => (
            <Rows>
              {items.map((invite) => (
                <InviteRow key={invite.id} invite={invite} />
              ))}
            </Rows>
          )}
        </Listed>
      </Card>
      <Section title="Registration">
        <SettingsForm keys={registrationSettings} />
      </Section>
    </Page>
  );
}
