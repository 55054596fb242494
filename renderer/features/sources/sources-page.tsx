import { Progress, Stack, Text } from '@mantine/core';
import { MB_BYTES } from '../../../server/platform/units.shared.ts';
import { useRead } from '../../app/api/use-read.ts';
import { AsideLayout } from '../../ui/aside-layout.tsx';
import { Card } from '../../ui/card.tsx';
import { count, formatBytes } from '../../ui/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { SettingsForm } from '../settings/settings-form.tsx';
import {
  BUDGET_KEY,
  FORGET_KEY,
  LOCALE_KEYS,
  outsideSources,
  RESOLVER_KEY,
} from './setting-keys.ts';
import { useSources } from './source.ts';
import { SourceRow } from './source-row.tsx';

export default function SourcesPage() {
  const sources = useSources();
  const media = sources.data?.media;
  const settings = (
    <>
      <Section title="Language and country">
        <SettingsForm keys={LOCALE_KEYS} />
      </Section>
      <Section title="Picture cache">
        {media && <CacheUse {...media} />}
        <SettingsForm keys={[BUDGET_KEY]} />
      </Section>
      <Section title="Unused works">
        <SettingsForm keys={[FORGET_KEY]} />
      </Section>
      <Section title="Finding the sources">
        <SettingsForm keys={[RESOLVER_KEY]} />
      </Section>
    </>
  );
  return (
    <Page
      title="Sources"
      description="Where the catalogue comes from. While one is down or off, what it gave is still served."
    >
      <AsideLayout aside={settings}>
        <Card>
          <Loaded read={sources}>
            {({ items }) => (
              <Rows>
                {outsideSources.map((name) => {
                  const source = items.find((each) => each.name === name);
                  return source && <SourceRow key={name} name={name} source={source} />;
                })}
              </Rows>
            )}
          </Loaded>
        </Card>
      </AsideLayout>
    </Page>
  );
}

function CacheUse({ files, bytes }: { files: number; bytes: number }) {
  const budget = useRead('GET /api/v1/admin/settings').data?.items.find(
    ({ key }) => key === BUDGET_KEY,
  );
  if (!budget) return null;
  const budgetBytes = Number(budget.value) * MB_BYTES;
  return (
    <Stack gap={6}>
      <Progress aria-label="Space used" value={(100 * bytes) / budgetBytes} />
      <Text size="sm">
        {formatBytes(bytes)} of {formatBytes(budgetBytes)}, in {count(files, 'file')}
      </Text>
    </Stack>
  );
}
