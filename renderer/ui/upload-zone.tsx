import { Loader, Progress, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconAlertCircle, IconCheck, IconHourglass, IconX } from '@tabler/icons-react';
import { DropArea } from './drop-area.tsx';
import { assertWithinLimit } from './file-limit.ts';
import { formatBytes } from './format.ts';
import { IconButton } from './icon-button.tsx';
import { Row, Rows } from './rows.tsx';
import { type SendFile, type Upload, useUploadQueue } from './use-upload-queue.ts';

interface UploadZoneProps {
  /** What to drop, such as `APKs`. */
  what: string;
  hint: string;
  /** A larger file is refused before any of it is sent. */
  maxBytes?: number;
  /** The change that `send` runs. */
  change: { progress: number; cancel: () => void };
  send: SendFile;
}

/** Takes files by drag and drop or from a dialog, and shows how each one fares. */
export function UploadZone({ what, hint, maxBytes = Infinity, change, send }: UploadZoneProps) {
  const { uploads, add, remove } = useUploadQueue();

  async function sendWithinLimit(file: File) {
    assertWithinLimit(file, maxBytes);
    return send(file);
  }

  return (
    <div>
      <DropArea what={what} hint={hint} onDrop={(files) => add(files, sendWithinLimit)} />
      <Stack aria-live="polite" mt={uploads.length > 0 ? 'md' : 0}>
        <Rows>
          {uploads.map((upload) => (
            <UploadRow
              key={upload.key}
              upload={upload}
              progress={change.progress}
              onRemove={upload.state === 'sending' ? change.cancel : () => remove(upload.key)}
            />
          ))}
        </Rows>
      </Stack>
    </div>
  );
}

const looks = {
  waiting: { color: 'gray', mark: <IconHourglass size={18} /> },
  sending: { color: 'gray', mark: <Loader size={16} /> },
  done: { color: 'green', mark: <IconCheck size={18} /> },
  failed: { color: 'red', mark: <IconAlertCircle size={18} /> },
};

interface UploadRowProps {
  upload: Upload;
  progress: number;
  onRemove: () => void;
}

function UploadRow({ upload: { file, state, outcome }, progress, onRemove }: UploadRowProps) {
  // Once the last byte is sent, hanging up would no longer keep the file out.
  const isArrived = state === 'sending' && progress === 1;
  const isOver = state === 'done' || state === 'failed';
  const activity = isArrived ? 'Checking…' : `Sending ${formatBytes(file.size)}…`;
  return (
    <Row
      picture={
        <ThemeIcon variant="light" color={looks[state].color} radius="xl" size={32}>
          {looks[state].mark}
        </ThemeIcon>
      }
      title={file.name}
      detail={
        <Text component="div" inherit c={state === 'failed' ? 'red' : undefined}>
          {outcome ?? (state === 'waiting' ? 'Waiting…' : activity)}
        </Text>
      }
      actions={
        !isArrived && (
          <IconButton icon={IconX} label={isOver ? 'Dismiss' : 'Cancel'} onClick={onRemove} />
        )
      }
    >
      {state === 'sending' && <Progress aria-label={file.name} value={progress * 100} size="sm" />}
    </Row>
  );
}
