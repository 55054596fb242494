import { Textarea, TextInput } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';
import type { App } from '../app.ts';

type Texts = Pick<App, 'title' | 'summary' | 'description'>;

interface TextFieldsProps {
  form: { getInputProps(name: keyof Texts): GetInputPropsReturnType };
  /** What stands where a field is left empty. */
  fallbacks?: Texts;
}

export function TextFields({ form, fallbacks }: TextFieldsProps) {
  const field = (name: keyof Texts) => ({
    dir: 'auto',
    placeholder: fallbacks?.[name],
    ...form.getInputProps(name),
  });
  return (
    <>
      <TextInput label="Title" {...field('title')} />
      <TextInput label="Summary" description="One line, shown in lists." {...field('summary')} />
      <Textarea
        label="Description"
        description="Plain text."
        autosize
        minRows={4}
        maxRows={16}
        {...field('description')}
      />
    </>
  );
}
