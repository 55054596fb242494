import { addressOf } from '../../app/api/address.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Facts } from '../../ui/facts.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { SaveFileButton } from '../../ui/save-file-button.tsx';
import { Section } from '../../ui/section.tsx';
import { SettingsForm } from '../settings/settings-form.tsx';
import { ServicesSection } from './services-section.tsx';
import { desktopSettings } from './setting-keys.ts';
import { UpdatesSection } from './updates-section.tsx';

export default function SystemPage() {
  const versions = useRead('GET /api/admin/system/version');
  const machine = useRead('GET /api/v1/admin/system');
  return (
    <Page title="System">
      <ServicesSection />
      {versions.data?.electron && (
        <Section title="Desktop app" description="For the computer that Homeport runs on.">
          <SettingsForm keys={desktopSettings} />
        </Section>
      )}
      <UpdatesSection />
      <Section title="About">
        <Loaded read={versions}>
          {({ version, electron, node, sqlite, system }) => (
            <Facts
              facts={{
                Version: version,
                'Runs as': electron
                  ? `The desktop app, on Electron ${electron}`
                  : 'A server without a window',
                'Built on': `Node ${node} and SQLite ${sqlite}`,
                System: system,
                'Data folder': machine.data?.data_dir,
              }}
            />
          )}
        </Loaded>
      </Section>
      <Section
        title="Diagnostics"
        description="Versions, settings, recent jobs and logs in one file, for whoever helps you with a problem. It holds no password, key or token, but may name addresses, folders and people."
        actions={
          <SaveFileButton href={addressOf('GET /api/admin/system/diagnostics')}>
            Download diagnostics
          </SaveFileButton>
        }
      />
    </Page>
  );
}
