import { Anchor } from '@mantine/core';
import { Link } from 'react-router';
import { useRead } from '../../app/api/use-read.ts';
import { Hint } from '../../ui/hint.tsx';
import { Note } from '../../ui/note.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { ProviderSection } from '../oidc/provider-section.tsx';
import { SettingsForm } from '../settings/settings-form.tsx';
import { OwedFactorNote } from './owed-factor-note.tsx';
import { policySettings, sessionSettings } from './setting-keys.ts';

export default function AccessPage() {
  return (
    <Page title="Access" description="How people sign in, and for how long.">
      <OwedFactorNote linked />
      <Section title="Second factors" description="Anyone may add one. These rules say who must.">
        <PasskeyReach />
        <SettingsForm keys={policySettings} />
        <Hint>
          If you are ever locked out, choose “Reset a password…” in the desktop app’s menu, or run{' '}
          <code>homeport reset-password</code> on this machine.
        </Hint>
      </Section>
      <Section title="Sessions">
        <SettingsForm keys={sessionSettings} />
      </Section>
      <ProviderSection />
    </Page>
  );
}

function PasskeyReach() {
  const origins = useRead('GET /api/v1/auth/methods').data?.passkey.origins;
  if (!origins || origins.some((origin) => new URL(origin).hostname !== 'localhost')) return null;
  return (
    <Note>
      Passkeys work only on the machine that runs Homeport, until you switch on HTTPS under{' '}
      <Anchor component={Link} to="/admin/network?tab=https">
        Network
      </Anchor>
      .
    </Note>
  );
}
