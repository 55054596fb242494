import { Button, Checkbox, Group, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconPlus } from '@tabler/icons-react';
import { Fragment } from 'react';
import { DEFAULT_LOCALE } from '../../../server/apprepo/paths.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { Form } from '../../ui/form.tsx';
import { LanguageInput } from '../../ui/language-inputs.tsx';
import { LANGUAGE_ADVICE, languageName, languageTag } from '../../ui/languages.ts';
import type { Apk } from './apk.ts';

const MAX_NOTE_LENGTH = 500;

function labelOf({ language, isNew }: { language: string; isNew: boolean }) {
  if (isNew) return 'Release notes in that language';
  return language === DEFAULT_LOCALE
    ? 'Release notes'
    : `Release notes in ${languageName(language)}`;
}

export function VersionForm({ apk, onDone }: { apk: Apk; onDone: () => void }) {
  const written = Object.entries({ [DEFAULT_LOCALE]: '', ...apk.release_notes });
  const form = useForm({
    initialValues: {
      beta: apk.beta,
      notes: written.map(([language, text]) => ({ language, text, isNew: false })),
    },
    validate: {
      notes: {
        text: (text) =>
          text.trim().length > MAX_NOTE_LENGTH && `Use at most ${MAX_NOTE_LENGTH} characters.`,
        language(language, { notes }) {
          const tag = languageTag(language);
          const alike = notes.filter(
            (note) => note.text.trim() && languageTag(note.language) === tag,
          );
          if (!tag) return alike.length > 0 && LANGUAGE_ADVICE;
          return alike.length > 1 && 'This language is here already.';
        },
      },
    },
  });
  const edit = useChange('PATCH /api/v1/apks/:id');

  async function save({ beta, notes }: typeof form.values) {
    const release_notes = Object.fromEntries(
      notes
        .filter(({ text }) => text.trim())
        .map((note) => [languageTag(note.language), note.text]),
    );
    await edit.run({ params: { id: apk.id }, body: { beta, release_notes } });
    onDone();
  }

  return (
    <Form form={form} onSubmit={save} submitLabel="Save">
      {form.values.notes.map((note, index) => (
        <Fragment key={index}>
          {note.isNew && <LanguageInput {...form.getInputProps(`notes.${index}.language`)} />}
          <Textarea
            label={labelOf(note)}
            autosize
            minRows={3}
            dir="auto"
            data-autofocus
            {...form.getInputProps(`notes.${index}.text`)}
          />
        </Fragment>
      ))}
      <Group>
        <Button
          variant="default"
          size="xs"
          leftSection={<IconPlus size={14} />}
          onClick={() => form.insertListItem('notes', { language: '', text: '', isNew: true })}
        >
          Add a language
        </Button>
      </Group>
      <Checkbox
        label="Beta"
        description="Only phones that allow betas update to it."
        {...form.getInputProps('beta', { type: 'checkbox' })}
      />
    </Form>
  );
}
