import { Anchor } from '@mantine/core';
import { Link } from 'react-router';
import { Hint } from '../../ui/hint.tsx';
import { PageTabs } from '../../ui/page-tabs.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { PeersTab } from '../announce/peers-tab.tsx';
import { StatusTab } from '../announce/status-tab.tsx';
import { SettingsForm } from '../settings/settings-form.tsx';
import { settingGroups } from './setting-groups.ts';

export default function TrackerPage() {
  return (
    <Page title="Tracker" description="How it is running, and who is connected.">
      <PageTabs
        tabs={[
          { value: 'status', label: 'Status', content: <StatusTab /> },
          { value: 'peers', label: 'Peers', content: <PeersTab /> },
          { value: 'settings', label: 'Settings', content: <SettingsTab /> },
        ]}
      />
    </Page>
  );
}

function SettingsTab() {
  return (
    <>
      {settingGroups.map(({ keys, ...heading }) => (
        <Section key={heading.title} {...heading}>
          <SettingsForm keys={keys} />
        </Section>
      ))}
      <Hint>
        The switch that turns the tracker off, and its rate limits, are among{' '}
        <Anchor component={Link} to="/admin/settings">
          Homeport’s settings
        </Anchor>
        .
      </Hint>
    </>
  );
}
