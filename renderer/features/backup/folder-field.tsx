import { NavLink, Paper, ScrollArea, Stack, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconArrowUp, IconFolder } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useRead } from '../../app/api/use-read.ts';
import { formatBytes } from '../../ui/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';
import { TYPING_PAUSE_MS } from '../../ui/typing-pause.ts';

const STARTS_AT_A_ROOT = /^\s*["']?(\/|~|\\\\|[a-z]:[\\/])/i;

/** A drive, which lies within nothing, goes by its whole path. */
const nameWithin = (parent: string | null, folder: string) =>
  parent ? folder.slice(parent.length).replace(/^[/\\]/, '') : folder;

interface FolderFieldProps {
  value?: string;
  error?: ReactNode;
  onChange: (folder: string) => void;
}

/** A folder of the machine that Homeport runs on, which the browser's own dialog cannot show. */
export function FolderField({ value = '', error, onChange }: FolderFieldProps) {
  const [typed] = useDebouncedValue(value, TYPING_PAUSE_MS);
  const look = useRead('GET /api/v1/admin/backup/folders', {
    query: { path: STARTS_AT_A_ROOT.test(typed) ? typed : undefined },
  });
  const { free_bytes, exists, shares_data_disk } = look.data ?? {};
  const room =
    typeof free_bytes === 'number' &&
    `${exists ? '' : 'Homeport will make this folder. '}${formatBytes(free_bytes)} is free there.`;

  const entry = (folder: string, label: string, Icon = IconFolder) => (
    <NavLink
      key={folder}
      component="button"
      type="button"
      py={4}
      label={label}
      leftSection={<Icon size={16} />}
      onClick={() => onChange(folder)}
    />
  );

  return (
    <Stack gap="xs">
      <TextInput
        label="Folder"
        description={room || 'On the machine that Homeport runs on. Another drive is best.'}
        spellCheck={false}
        autoCapitalize="off"
        value={value}
        error={error}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
      <Loaded read={look}>
        {({ path, parent, folders }) => (
          <Paper withBorder radius="md" role="group" aria-label="Places to choose from">
            <ScrollArea.Autosize mah={150} type="auto">
              {path !== null && entry(parent ?? '', parent ? 'Up' : 'All drives', IconArrowUp)}
              {folders.map((folder) => entry(folder, nameWithin(path, folder)))}
            </ScrollArea.Autosize>
          </Paper>
        )}
      </Loaded>
      {shares_data_disk && (
        <Note warning>This is the disk that holds the data, so one failure would take both.</Note>
      )}
    </Stack>
  );
}
