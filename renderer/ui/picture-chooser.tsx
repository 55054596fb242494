import { Button, FileButton, Group } from '@mantine/core';
import { type ComponentProps, useRef } from 'react';
import { Picture } from './picture.tsx';

interface PictureChooserProps extends Omit<ComponentProps<typeof Picture>, 'size'> {
  /** The media types that the file dialog offers. */
  accept: string;
  isBusy: boolean;
  onChoose: (file: File) => void;
  /** The way back to the default, where a picture has been chosen. */
  reset?: { label: string; onClick: () => void };
}

export function PictureChooser(props: PictureChooserProps) {
  const { accept, isBusy, onChoose, reset, ...picture } = props;
  const forgetFile = useRef<() => void>(null);

  function choose(file: File | null) {
    if (file) onChoose(file);
    // Or choosing the same file again would do nothing.
    forgetFile.current?.();
  }

  return (
    <Group wrap="nowrap">
      <Picture {...picture} size={72} />
      <Group gap="xs">
        <FileButton resetRef={forgetFile} accept={accept} onChange={choose}>
          {(opener) => (
            <Button {...opener} variant="default" loading={isBusy}>
              Choose a picture
            </Button>
          )}
        </FileButton>
        {reset && (
          <Button variant="subtle" onClick={reset.onClick}>
            {reset.label}
          </Button>
        )}
      </Group>
    </Group>
  );
}
