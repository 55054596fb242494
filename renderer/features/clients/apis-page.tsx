import { Code, Text } from '@mantine/core';
import { formatNumber } from '../../ui/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { SettingsForm } from '../settings/settings-form.tsx';
import { surfaceNames, useCallers } from './clients.ts';
import { clientSettings } from './setting-keys.ts';

const apis = [
  { surface: 'series', readBy: 'Sonarr 4 and 5', path: '/v1/tvdb, /v2/tvdb' },
  { surface: 'film', readBy: 'Radarr', path: '/v1/movie' },
  { surface: 'mediaserver', readBy: 'Plex', path: '/mediaserver' },
] as const;

export default function ApisPage() {
  return (
    <Page title="API access" description="What the metadata server offers, and to whom.">
      <Section title="Calls" description="Since Homeport started. Pictures are not counted.">
        <Loaded read={useCallers()}>
          {({ surfaces }) => (
            <Rows>
              {apis.map(({ surface, readBy, path }) => (
                <Row
                  key={surface}
                  title={surfaceNames[surface]}
                  badges={<Code>{path}</Code>}
                  detail={`Read by ${readBy}`}
                  actions={
                    <Text size="sm">
                      <b>{formatNumber(surfaces[surface].answered)}</b> answered,{' '}
                      <b>{formatNumber(surfaces[surface].refused)}</b> refused
                    </Text>
                  }
                />
              ))}
            </Rows>
          )}
        </Loaded>
      </Section>
      <Section title="Who may call" description="The allowed addresses are under Clients.">
        <SettingsForm keys={clientSettings.access} />
      </Section>
    </Page>
  );
}
