import { Alert, NativeSelect, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconCheck, IconX } from '@tabler/icons-react';
import { useState } from 'react';
import { useChange } from '../../app/api/use-change.ts';
import { Form } from '../../ui/form.tsx';
import { Section } from '../../ui/section.tsx';
import type { Category, Rules } from './draft.ts';

interface TitleTrialProps {
  rules: Rules;
  categories: Category[];
}

/** The server judges, since a careless pattern would hang the page that ran it. */
export function TitleTrial({ rules, categories }: TitleTrialProps) {
  const form = useForm({
    initialValues: { title: '', categoryId: String(categories[0]?.id ?? '') },
    validate: { title: isNotEmpty('Type a title.') },
  });
  const check = useChange('POST /api/upload-rules/check-title', { form, reread: 'never' });
  const question = JSON.stringify([form.values, rules]);
  const [answered, setAnswered] = useState<string>();

  async function tryTitle({ title, categoryId }: typeof form.values) {
    await check.run({ body: { title, categoryId: categoryId ? Number(categoryId) : undefined } });
    setAnswered(question);
  }

  return (
    <Section
      title="Try a title"
      description="Against the rules as they are saved, and as if nobody were exempt."
    >
      <Form form={form} onSubmit={tryTitle} submitLabel="Try it">
        <TextInput label="Title" spellCheck={false} {...form.getInputProps('title')} />
        <NativeSelect
          label="Category"
          data={categories.map(({ id, path }) => ({ value: String(id), label: path }))}
          {...form.getInputProps('categoryId')}
        />
        {check.answer && answered === question && <Verdict {...check.answer} />}
      </Form>
    </Section>
  );
}

function Verdict({ breaches }: { breaches: { code: string; explanation: string }[] }) {
  if (breaches.length === 0) return <Alert color="green" icon={<IconCheck />} title="Accepted" />;
  return (
    <Alert color="red" icon={<IconX />} title="Refused" style={{ overflowWrap: 'anywhere' }}>
      {breaches.map(({ code, explanation }) => (
        <div key={code}>{explanation}</div>
      ))}
    </Alert>
  );
}
