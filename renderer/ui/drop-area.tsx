import { Stack, Text, ThemeIcon } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { IconUpload } from '@tabler/icons-react';
import classes from './drop-area.module.css';
import { Hint } from './hint.tsx';

interface DropAreaProps {
  /** What to drop, such as `APKs`. */
  what: string;
  hint: string;
  onDrop: (files: File[]) => void;
}

/** Takes files by drag and drop or from a dialog. */
export function DropArea({ what, hint, onDrop }: DropAreaProps) {
  return (
    <Dropzone
      role="button"
      className={classes.zone}
      onDrop={onDrop}
      useFsAccessApi={false}
      inputProps={{ hidden: true, style: undefined, 'aria-label': what }}
    >
      <Stack align="center" gap={2} py="sm" ta="center">
        <ThemeIcon variant="light" size={44} radius="xl" mb={6}>
          <IconUpload size={22} stroke={1.7} />
        </ThemeIcon>
        <Text size="sm" fw={600}>
          Drop {what} here, or choose files
        </Text>
        <Hint>{hint}</Hint>
      </Stack>
    </Dropzone>
  );
}
