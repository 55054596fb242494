import { Divider, Group, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { CopyField } from '../../ui/copy-field.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';
import { Section } from '../../ui/section.tsx';

export default function KeysPanel() {
  return (
    <Section
      title="Tracker"
      description="Keep these to yourself: what is moved with them counts as yours."
    >
      <Loaded read={useRead('GET /api/me')}>
        {({ passkey, announceUrls, feedUrl, torznabUrl, torznabKey, torznabBlocked }) => (
          <>
            <KeyHeading
              title="Torrent clients and feed readers"
              keyName="passkey"
              rotation="POST /api/me/passkey/rotate"
            >
              Every torrent that you have downloaded stops working, and so does your feed’s address.
              Download each torrent again, or give it the new announce URL in your client. Your
              totals stay.
            </KeyHeading>
            <CopyField label="Passkey" value={passkey} />
            {announceUrls.map((url) => (
              <CopyField
                key={url}
                label={url.startsWith('udp:') ? 'Announce URL for UDP' : 'Announce URL'}
                value={url}
              />
            ))}
            <CopyField label="Feed URL" value={feedUrl} />
            <Divider />
            <KeyHeading
              title="Sonarr, Radarr and Prowlarr"
              keyName="Torznab key"
              rotation="POST /api/me/torznab-key/rotate"
            >
              Sonarr, Radarr and Prowlarr find nothing here until you give them the new key.
              Torrents that they have already fetched go on working.
            </KeyHeading>
            {torznabBlocked && (
              <Note warning>An admin has blocked your use of Torznab, so this key is refused.</Note>
            )}
            <CopyField label="Torznab URL" value={torznabUrl} />
            <CopyField label="Torznab key" value={torznabKey} />
            <Hint>
              Add a Torznab indexer with this URL, and the key as its API key. Sonarr’s Test fails
              until the tracker has one accepted torrent in the categories that Sonarr asks for.
            </Hint>
          </>
        )}
      </Loaded>
    </Section>
  );
}

interface KeyHeadingProps {
  title: string;
  keyName: string;
  rotation: 'POST /api/me/passkey/rotate' | 'POST /api/me/torznab-key/rotate';
  /** What stops working when the key is replaced. */
  children: ReactNode;
}

function KeyHeading({ title, keyName, rotation, children }: KeyHeadingProps) {
  const rotate = useChange(rotation, { done: `You have a new ${keyName}.` });
  return (
    <Group justify="space-between" gap="xs">
      <Title order={3}>{title}</Title>
      <ConfirmButton
        label={`Replace the ${keyName}`}
        title={`Replace your ${keyName}?`}
        size="xs"
        variant="default"
        confirmLabel="Replace"
        onConfirm={() => rotate.run()}
      >
        {children}
      </ConfirmButton>
    </Group>
  );
}
