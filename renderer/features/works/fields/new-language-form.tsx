import { Textarea, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useChange } from '../../../app/api/use-change.ts';
import { Form } from '../../../ui/form.tsx';
import { LanguageInput } from '../../../ui/language-inputs.tsx';
import { LANGUAGE_ADVICE, languageTag } from '../../../ui/languages.ts';
import type { LockAddress } from '../work.ts';

export interface NewLanguageProps {
  workId: number;
  /** A season or an episode. Without it, the work. */
  part?: Pick<LockAddress, 'season' | 'episodeKey'>;
  onDone: () => void;
}

export function NewLanguageForm({ workId, part, onDone }: NewLanguageProps) {
  const form = useForm({
    initialValues: { language: '', title: '', overview: '' },
    validate: {
      language: (typed) => (languageTag(typed) ? null : LANGUAGE_ADVICE),
      title: isNotEmpty('Write its title in that language.'),
    },
  });
  const save = useChange('PATCH /api/v1/admin/works/:id/locks', { done: 'Saved and locked.' });

  async function submit({ language, ...texts }: typeof form.values) {
    const set = Object.entries(texts)
      .filter(([, value]) => value.trim())
      .map(([field, value]) => ({ ...part, field, value, language: languageTag(language) }));
    await save.run({ params: { id: workId }, body: { set } });
    onDone();
  }

  return (
    <Form form={form} onSubmit={submit} submitLabel="Save and lock">
      <LanguageInput {...form.getInputProps('language')} />
      <TextInput label="Title" dir="auto" {...form.getInputProps('title')} />
      <Textarea
        label="Overview"
        dir="auto"
        autosize
        minRows={3}
        {...form.getInputProps('overview')}
      />
    </Form>
  );
}
