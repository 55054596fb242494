import { Alert, Anchor, Button, Group } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Breakable } from '../../../ui/breakable.tsx';
import { Hint } from '../../../ui/hint.tsx';
import { Note } from '../../../ui/note.tsx';
import { DownloadButton } from '../download-button.tsx';
import { NewHashNote } from '../new-hash-note.tsx';
import { torrentPath } from '../torrent.ts';
import type { Inspection, UploadResult } from './upload.ts';

const whereItStands = {
  accepted: 'To seed it, download it from its page.',
  pending: 'It is waiting for a moderator.',
  changes_requested: 'It is waiting for changes by its uploader.',
  rejected: 'It was rejected, and only a moderator can reopen it.',
};

export function DuplicateNote({ duplicate }: { duplicate: NonNullable<Inspection['duplicate']> }) {
  return (
    <Note warning title="This torrent is already here">
      {duplicate.title !== null && (
        <div>
          <Anchor component={Link} to={torrentPath(duplicate)} c="inherit">
            <Breakable>{duplicate.title}</Breakable>
          </Anchor>
        </div>
      )}
      {whereItStands[duplicate.status]}
    </Note>
  );
}

const changeReasons = {
  made_private: 'It was made private.',
  sorted: 'Its fields were put in the standard order.',
  hybrid_to_v1: 'Its BitTorrent v2 part was left out.',
  source_stamped: 'It was given this site’s source stamp.',
};

export function Uploaded({ result, nextButton }: { result: UploadResult; nextButton: ReactNode }) {
  const { status, infoHash, originalInfoHash, changes } = result;
  return (
    <>
      <Alert color="green" icon={<IconCheck />} title="The torrent is uploaded">
        {status === 'accepted'
          ? 'It is listed, and others can download it.'
          : 'Others will see it once a moderator has accepted it. You can seed it meanwhile.'}
      </Alert>
      <NewHashNote torrent={result} reasons={changes.map((change) => changeReasons[change])} />
      {infoHash === originalInfoHash && (
        <Hint>To seed it, open the download in your client: that file has your passkey in it.</Hint>
      )}
      <Group justify="flex-end" gap="xs">
        {nextButton}
        <Button component={Link} to={torrentPath(result)} variant="default">
          Open its page
        </Button>
        <DownloadButton torrent={result} />
      </Group>
    </>
  );
}
