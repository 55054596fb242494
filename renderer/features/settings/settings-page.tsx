import { useLocation } from 'react-router';
import { useRead } from '../../app/api/use-read.ts';
import type { Feature, SettingsTab } from '../../app/feature.ts';
import { useVisit } from '../../app/visit.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { PageTabs } from '../../ui/page-tabs.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { claimedPage } from './places.ts';
import { SettingsForm } from './settings-form.tsx';

export default function SettingsPage() {
  const settings = useRead('GET /api/v1/admin/settings');
  return (
    <Page title="Settings" description="They apply as soon as you save, unless one says otherwise.">
      <Loaded read={settings}>
        {({ items }) => <SettingsTabs allKeys={items.map(({ key }) => key)} />}
      </Loaded>
    </Page>
  );
}

function groupsOf(features: Feature[], allKeys: string[]): NonNullable<Feature['settings']> {
  const groups = features.flatMap((feature) => feature.settings ?? []);
  const keys = allKeys.filter((key) => !features.some((feature) => claimedPage(feature, key)));
  return keys.length > 0 ? [...groups, { tab: 'upkeep', title: 'Other', keys }] : groups;
}

function SettingsTabs({ allKeys }: { allKeys: string[] }) {
  const groups = groupsOf(useVisit().allFeatures, allKeys);
  const linkedKey = useLocation().hash.slice(1);
  const tabOf = (value: SettingsTab, label: string) => ({
    value,
    label,
    content: groups
      .filter(({ tab }) => tab === value)
      .map(({ title, description, keys }) => (
        <Section key={title} title={title} description={description}>
          <SettingsForm keys={keys} />
        </Section>
      )),
  });
  return (
    <PageTabs
      preferred={groups.find(({ keys }) => keys.includes(linkedKey))?.tab}
      tabs={[
        tabOf('services', 'Services'),
        tabOf('connections', 'Connections'),
        tabOf('limits', 'Limits'),
        tabOf('upkeep', 'Upkeep'),
      ]}
    />
  );
}
