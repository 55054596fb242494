import { useRead } from '../../app/api/use-read.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { PageTabs } from '../../ui/page-tabs.tsx';
import { Page } from '../../ui/page.tsx';
import { AddressesSection } from './addresses-section.tsx';
import { CallersSection } from './callers-section.tsx';
import { ManagerSteps } from './manager-steps.tsx';
import { PlexSteps } from './plex-steps.tsx';

export default function ClientsPage() {
  const access = (
    <>
      <CallersSection />
      <AddressesSection />
    </>
  );
  return (
    <Page title="Clients" description="Connect Sonarr, Radarr and Plex to the catalogue.">
      <Loaded read={useRead('GET /api/v1/admin/clients/door')}>
        {(door) => (
          <PageTabs
            tabs={[
              { value: 'managers', label: 'Sonarr, Radarr', content: <ManagerSteps door={door} /> },
              { value: 'plex', label: 'Plex', content: <PlexSteps door={door} /> },
              { value: 'access', label: 'Who may call', content: access },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
