import { Badge, Code } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { CopyField } from '../../ui/copy-field.tsx';
import { CredentialRow } from '../../ui/credential-row.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Listed } from '../../ui/listed.tsx';
import { NewCredential } from '../../ui/new-credential.tsx';
import { Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import type { AppProps } from '../apps/app.ts';
import { useSharedOrigin } from '../repository/use-shared-origin.ts';

export function CiTab({ app }: AppProps) {
  const origin = useSharedOrigin();
  const command = [
    'curl --fail-with-body',
    '-H "Authorization: Bearer $HOMEPORT_TOKEN"',
    '-F file=@app-release.apk',
    `${origin}/api/v1/apks/upload/${app.id}`,
  ].join(' \\\n  ');
  const accepted = app.management.auto_publish
    ? 'Stored and published.'
    : 'Stored. It waits for review, unless an admin sets the app to publish automatically.';

  return (
    <>
      <TokensSection appId={app.id} />
      <Section
        title="Upload from a build"
        description="Keep a token among your CI’s secrets as HOMEPORT_TOKEN, and run this after signing."
      >
        <CopyField label="Command" value={command} />
        <Facts
          facts={{
            'A beta': <Code>-F beta=true</Code>,
            'Release notes': <Code>-F &apos;release_notes=&lt;notes.txt&apos;</Code>,
            'Answer 201': accepted,
            'Answer 409': 'The app has this version code already.',
            'Answer 422':
              'The APK is unsigned, damaged, of another package or signed by another key.',
          }}
        />
      </Section>
    </>
  );
}

function TokensSection({ appId: id }: { appId: number }) {
  const tokens = useRead('GET /api/v1/apps/:id/deploy-tokens', { params: { id } });
  const add = useChange('POST /api/v1/apps/:id/deploy-tokens');
  const revoke = useChange('DELETE /api/v1/apps/:id/deploy-tokens/:tokenId', {
    done: 'The token is revoked.',
  });
  const create = async (name: string) => (await add.run({ params: { id }, body: { name } })).token;

  return (
    <Section
      title="Deploy tokens"
      description="A token can upload to this app, and do nothing else."
      actions={
        <DialogButton label="New token" icon={IconPlus} variant="default">
          {(close) => (
            <NewCredential
              example="Release workflow"
              submitLabel="Make the token"
              create={create}
              onDone={close}
            >
              {(token) => <CopyField label="Deploy token" value={token} />}
            </NewCredential>
          )}
        </DialogButton>
      }
    >
      <Listed read={tokens} empty={<Hint>This app has no deploy tokens.</Hint>}>
        {(items) => (
          <Rows>
            {items.map((token) => (
              <CredentialRow
                key={token.id}
                credential={token}
                badge={
                  !token.active &&
                  !token.revoked && <Badge color="yellow">Its maker can no longer upload</Badge>
                }
                onRevoke={() => revoke.run({ params: { id, tokenId: token.id } })}
              >
                Builds that use this token can no longer upload.
              </CredentialRow>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
