import { IconBellShare, IconPlus } from '@tabler/icons-react';
import { SECOND_MS } from '../../../../server/platform/units.shared.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Empty } from '../../../ui/empty.tsx';
import { Listed } from '../../../ui/listed.tsx';
import { Page } from '../../../ui/page.tsx';
import { PageTabs } from '../../../ui/page-tabs.tsx';
import { Rows } from '../../../ui/rows.tsx';
import { Section } from '../../../ui/section.tsx';
import { SiteChannels } from '../site/site-channels.tsx';
import { DestinationForm } from './destination-form.tsx';
import { DestinationRow } from './destination-row.tsx';

export default function DestinationsPage() {
  return (
    <Page
      title="Notifications"
      description="Where Homeport tells people and programs what happens."
    >
      <PageTabs
        tabs={[
          { value: 'destinations', label: 'Destinations', content: <Destinations /> },
          { value: 'site', label: 'Mail and channels', content: <SiteChannels /> },
        ]}
      />
    </Page>
  );
}

function Destinations() {
  const destinations = useRead('GET /api/v1/admin/notifications', { refreshMs: 5 * SECOND_MS });
  return (
    <Section
      title="Your destinations"
      description="Each gets the events that you tick. A message that fails is tried for over a day."
      actions={
        <DialogButton label="Add a destination" icon={IconPlus} wide>
          {(close) => <DestinationForm onDone={close} />}
        </DialogButton>
      }
    >
      <Listed
        read={destinations}
        empty={
          <Empty icon={IconBellShare} title="No destination yet">
            Add one, such as ntfy on your phone, to hear when a backup fails or the disk fills.
          </Empty>
        }
      >
        {(items) => (
          <Rows>
            {items.map((destination) => (
              <DestinationRow key={destination.id} destination={destination} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
