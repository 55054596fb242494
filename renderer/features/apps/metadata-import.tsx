import { Button, FileButton, Group, Stack, Textarea } from '@mantine/core';
import { IconFileImport } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import type { Answer } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { Facts } from '../../ui/facts.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Note } from '../../ui/note.tsx';
import { useCategories } from '../categories/use-categories.ts';

type ImportedDetails = Omit<Answer<'POST /api/v1/apps/import-metadata'>, 'warnings'>;

interface MetadataImportProps {
  /** The package name is the file's, so pasted text has none. */
  onImported: (details: ImportedDetails, packageName: string | undefined) => void;
}

/** Fills in a new app from the file that fdroidserver keeps about it. */
export function MetadataImport({ onImported }: MetadataImportProps) {
  const [isOpen, setIsOpen] = useState(false);
  const [text, setText] = useState('');
  const [failure, setFailure] = useState<unknown>();
  const [taken, setTaken] = useState<ImportedDetails & { warnings: string[] }>();
  const forgetFile = useRef<() => void>(null);
  const read = useChange('POST /api/v1/apps/import-metadata', { reread: 'never' });
  const known = useCategories().flatMap(({ id, name }) => [id.toLowerCase(), name.toLowerCase()]);

  async function take(file: File) {
    const { warnings, ...details } = await read.run({ file });
    const categories = details.categories.filter((name) => known.includes(name.toLowerCase()));
    const unknown = details.categories
      .filter((name) => !categories.includes(name))
      .map((name) => `There is no category “${name}” here. An admin can create it.`);
    setTaken({ ...details, categories, warnings: [...warnings, ...unknown] });
    onImported({ ...details, categories }, /^(\w+(?:\.\w+)+)\.ya?ml$/i.exec(file.name)?.[1]);
  }
  function start(file: File | null) {
    if (file) take(file).catch(setFailure);
    // Or choosing the file again, once it is corrected, would do nothing.
    forgetFile.current?.();
  }

  if (taken) {
    return (
      <Note title="Filled in from the metadata" warning={taken.warnings.length > 0}>
        <Stack gap="xs">
          <Facts
            facts={{
              Summary: taken.summary,
              Licence: taken.license,
              Categories: taken.categories.join(', '),
            }}
          />
          {taken.warnings.map((warning) => (
            <div key={warning}>{warning}</div>
          ))}
        </Stack>
      </Note>
    );
  }
  if (!isOpen) {
    return (
      <Button
        variant="default"
        leftSection={<IconFileImport size={16} />}
        onClick={() => setIsOpen(true)}
      >
        Fill in from F-Droid metadata
      </Button>
    );
  }
  return (
    <Stack gap="xs">
      <Textarea
        label="Metadata YAML"
        description="Paste it, or choose the app’s .yml file."
        placeholder={'Name: My app\nLicense: MIT'}
        rows={5}
        autoFocus
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      {failure !== undefined && <Failure error={failure} />}
      <Group gap="xs">
        <Button
          variant="default"
          disabled={!text.trim()}
          loading={read.isBusy}
          onClick={() => start(new File([text], 'pasted'))}
        >
          Read the text
        </Button>
        <FileButton resetRef={forgetFile} accept=".yml,.yaml" onChange={start}>
          {(props) => (
            <Button variant="default" {...props}>
              Choose a file
            </Button>
          )}
        </FileButton>
      </Group>
    </Stack>
  );
}
