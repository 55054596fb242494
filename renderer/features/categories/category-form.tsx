import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useChange } from '../../app/api/use-change.ts';
import { Form } from '../../ui/form.tsx';
import type { Category } from './use-categories.ts';

/** Edits `category`, or else creates one. */
export function CategoryForm({ category, onDone }: { category?: Category; onDone: () => void }) {
  const { name = '', description = '', name_fr = '', description_fr = '' } = category ?? {};
  const form = useForm({ initialValues: { name, description, name_fr, description_fr } });
  const create = useChange('POST /api/v1/admin/categories', { form });
  const edit = useChange('PATCH /api/v1/admin/categories/:id', { form });
  const save = (body: typeof form.values) =>
    category ? edit.run({ params: { id: category.id }, body }) : create.run({ body });

  return (
    <Form
      form={form}
      onSubmit={(body) => save(body).then(onDone)}
      submitLabel={category ? 'Save' : 'Create the category'}
    >
      <TextInput label="Name" data-autofocus {...form.getInputProps('name')} />
      <TextInput label="Description" {...form.getInputProps('description')} />
      <TextInput label="Name in French" lang="fr" {...form.getInputProps('name_fr')} />
      <TextInput
        label="Description in French"
        lang="fr"
        {...form.getInputProps('description_fr')}
      />
    </Form>
  );
}
