import { Text } from '@mantine/core';
import { Navigate, useLocation } from 'react-router';
import { BearerContext } from '../../app/api/credential.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { SetupLinkHelp } from '../../ui/setup-link-help.tsx';
import { Standalone } from '../../ui/standalone.tsx';
import { Wizard } from './wizard.tsx';

export default function SetupPage() {
  const { site } = useVisit();
  // The token stays in the fragment, where a reload finds it and no request carries it.
  const token = /^#token=([\w-]+)/.exec(useLocation().hash)?.[1];

  if (site.setup_complete) return <Navigate to="/admin" replace />;
  if (!token) return <LinkNeeded>Setup opens only through a one-time link.</LinkNeeded>;
  return (
    <BearerContext value={token}>
      <CheckedWizard key={token} />
    </BearerContext>
  );
}

function CheckedWizard() {
  const start = useRead('GET /api/v1/setup');
  if (start.error?.status === 401) {
    return <LinkNeeded>This link is incomplete, or from an earlier start.</LinkNeeded>;
  }
  return <Loaded read={start}>{(facts) => <Wizard start={facts} />}</Loaded>;
}

function LinkNeeded({ children }: { children: string }) {
  return (
    <Standalone title="You need the setup link">
      <Text size="sm">
        {children} The link keeps others on your network from claiming this Homeport.
      </Text>
      <SetupLinkHelp />
    </Standalone>
  );
}
