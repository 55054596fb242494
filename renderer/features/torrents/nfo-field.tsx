import { Button, FileButton, Stack, Textarea } from '@mantine/core';
import { IconFileText } from '@tabler/icons-react';
import { type ReactNode, useRef } from 'react';
import { messageOf } from '../../../server/platform/errors.shared.ts';
import { MAX_NFO_BYTES } from '../../../server/tracker/releases/limits.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { assertWithinLimit } from '../../ui/file-limit.ts';
import classes from './nfo.module.css';

interface NfoFieldProps {
  value: string;
  error: ReactNode;
  onChange: (text: string) => void;
  onError: (message: string) => void;
}

/** Takes an NFO as text, or as a file, which the server decodes: most are in a DOS code page. */
export function NfoField({ value, error, onChange, onError }: NfoFieldProps) {
  const decode = useChange('POST /api/torrents/nfo', { reread: 'never' });
  const forgetFile = useRef<() => void>(null);

  async function load(file: File) {
    try {
      assertWithinLimit(file, MAX_NFO_BYTES);
      onChange((await decode.run({ file })).text);
    } catch (failure) {
      onError(messageOf(failure));
    }
    // Or choosing the same file again would do nothing.
    forgetFile.current?.();
  }

  return (
    <Stack gap="xs" align="flex-start">
      <Textarea
        label="NFO"
        w="100%"
        rows={value ? 12 : 3}
        resize="vertical"
        wrap="off"
        spellCheck={false}
        classNames={{ input: classes.art }}
        value={value}
        error={error}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      />
      <FileButton resetRef={forgetFile} onChange={(file) => file && void load(file)}>
        {(opener) => (
          <Button
            {...opener}
            variant="default"
            size="xs"
            leftSection={<IconFileText size={14} />}
            loading={decode.isBusy}
          >
            Load an NFO file
          </Button>
        )}
      </FileButton>
    </Stack>
  );
}
