import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Note } from './note.tsx';

/** The end of a dialog that made a secret, which Homeport cannot show again. */
export function ShownOnce({ onDone, children }: { onDone: () => void; children: ReactNode }) {
  return (
    <Stack>
      {children}
      <Note warning>This is shown only now. If it gets lost, replace it with a new one.</Note>
      <Group justify="flex-end">
        <Button onClick={onDone}>Done</Button>
      </Group>
    </Stack>
  );
}
