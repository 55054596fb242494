import { Button, Checkbox, FileButton, Group, Loader, SimpleGrid, Text } from '@mantine/core';
import { IconFolder } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import {
  MAX_IMPORT_BYTES,
  type NfoPart,
  nfoParts,
  usualNfoParts,
} from '../../../server/metadata/corrections/transfer/formats.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { DropArea } from '../../ui/drop-area.tsx';
import { Failure } from '../../ui/failure.tsx';
import { assertWithinLimit } from '../../ui/file-limit.ts';
import { Hint } from '../../ui/hint.tsx';
import { LanguageInput } from '../../ui/language-inputs.tsx';
import { LANGUAGE_ADVICE, languageTag } from '../../ui/languages.ts';
import { Section } from '../../ui/section.tsx';
import { packNfos } from './pack-nfos.ts';

const partLabels: Record<NfoPart, { label: string; description: string }> = {
  texts: { label: 'Texts', description: 'Titles, overviews and taglines' },
  facts: { label: 'Facts', description: 'Dates, runtimes, genres and studios' },
  pictures: { label: 'Pictures', description: 'Those that have a web address' },
  people: { label: 'People', description: 'Cast, directors and writers' },
};

/** React's types do not know this attribute. */
const WHOLE_FOLDER: object = { webkitdirectory: '' };

interface ChooseProps {
  onRead: (id: string) => void;
}

function useReading({ onRead }: ChooseProps, send: (files: File[]) => Promise<{ id: string }>) {
  const { mutate, isPending, error } = useMutation({ mutationFn: send });
  return {
    read: (files: File[]) => mutate(files, { onSuccess: ({ id }) => onRead(id) }),
    status: isPending ? (
      <Group role="status" gap="xs">
        <Loader size="xs" />
        <Text size="sm">Reading…</Text>
      </Group>
    ) : (
      error && <Failure error={error} />
    ),
  };
}

function LocksDocument(props: ChooseProps) {
  const preview = useChange('POST /api/v1/admin/locks/imports', { reread: 'never' });
  const { read, status } = useReading(props, async ([file, ...more]) => {
    if (!file || more.length > 0) throw new Error('Choose one document at a time.');
    assertWithinLimit(file, MAX_IMPORT_BYTES);
    return preview.run({ file });
  });
  return (
    <Section
      title="Locks document"
      description="What “Export locks” saves: every lock, and the works and episodes made by hand."
    >
      <DropArea
        what="a locks document"
        hint="You see the changes before they are made."
        onDrop={read}
      />
      {status}
    </Section>
  );
}

function NfoFiles(props: ChooseProps) {
  const [take, setTake] = useState(usualNfoParts);
  const [typed, setTyped] = useState('');
  const resetFolder = useRef<() => void>(null);
  const preview = useChange('POST /api/v1/admin/locks/imports/nfo', { reread: 'never' });
  const { read, status } = useReading(props, async (files) => {
    const language = languageTag(typed);
    const file = await packNfos(files).finally(() => resetFolder.current?.());
    if (typed.trim() && !language) throw new Error(LANGUAGE_ADVICE);
    if (take.length === 0) throw new Error('Tick at least one thing to take.');
    assertWithinLimit(file, MAX_IMPORT_BYTES);
    return preview.run({ file, fields: { take, language } });
  });
  return (
    <Section
      title="NFO files"
      description="Where they differ from what Homeport serves, their values become locks."
    >
      <Checkbox.Group label="What to take" value={take} onChange={setTake}>
        <SimpleGrid cols={{ base: 1, xs: 2, lg: 4 }} spacing="sm" mt="xs">
          {nfoParts.map((part) => (
            <Checkbox key={part} value={part} {...partLabels[part]} />
          ))}
        </SimpleGrid>
      </Checkbox.Group>
      <LanguageInput
        label="Language of the texts"
        description="Left empty, titles and overviews are locked for every language."
        value={typed}
        onChange={setTyped}
        maw="26rem"
      />
      <DropArea
        what="NFO files"
        hint="Or a library’s folder, or a ZIP file. Episodes need their tvshow.nfo."
        onDrop={read}
      />
      <Group>
        <FileButton multiple inputProps={WHOLE_FOLDER} resetRef={resetFolder} onChange={read}>
          {(opener) => (
            <Button {...opener} variant="default" leftSection={<IconFolder size={16} />}>
              Choose a folder
            </Button>
          )}
        </FileButton>
        <Hint>Only its .nfo files are read.</Hint>
      </Group>
      {status}
    </Section>
  );
}

export function ChooseFiles(props: ChooseProps) {
  return (
    <>
      <LocksDocument {...props} />
      <NfoFiles {...props} />
    </>
  );
}
