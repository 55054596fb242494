import { Checkbox, NativeSelect, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { newznabNames } from '../../../server/tracker/categories/newznab.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { Form } from '../../ui/form.tsx';
import type { RootCategory } from '../torrents/category-tree.ts';
import { type Category, childrenOf, describeNewznab, inheritedNewznabId } from './category.ts';

const newznabChoices = [...newznabNames.keys()].map((id) => ({
  value: String(id),
  label: describeNewznab(id),
}));

interface CategoryFormProps {
  /** Without it, the form creates one. */
  category?: Category;
  roots: RootCategory[];
  onDone: () => void;
}

export function CategoryForm({ category, roots, onDone }: CategoryFormProps) {
  const form = useForm({
    initialValues: {
      name: category?.name ?? '',
      slug: category?.slug ?? '',
      parentId: String(category?.parentId ?? ''),
      newznabId: String(category?.newznabId ?? ''),
      isAdult: category?.isAdult ?? false,
    },
    validate: { name: isNotEmpty('Give it a name.') },
  });
  const create = useChange('POST /api/admin/categories', { form });
  const edit = useChange('PUT /api/admin/categories/:id', { form });

  const parent = roots.find(({ id }) => String(id) === form.values.parentId);
  const parentChoices = roots
    .filter(({ id }) => id !== category?.id)
    .map(({ id, name }) => ({ value: String(id), label: name }));
  const hasChildren = category !== undefined && childrenOf(category, roots).length > 0;
  const inheritsAdult = parent?.isAdult ?? false;
  const isAdult = inheritsAdult || form.values.isAdult;
  const automatic = `Automatic: ${describeNewznab(inheritedNewznabId(isAdult, parent))}`;

  function save({ name, slug, newznabId }: typeof form.values) {
    const body = {
      name,
      slug: slug.trim() || undefined,
      parentId: parent?.id ?? null,
      newznabId: newznabId ? Number(newznabId) : null,
      // What it only inherits must not stay behind when its parent changes.
      isAdult: inheritsAdult ? undefined : isAdult,
    };
    return category ? edit.run({ params: { id: category.id }, body }) : create.run({ body });
  }

  return (
    <Form
      form={form}
      onSubmit={(values) => save(values).then(onDone)}
      submitLabel={category ? 'Save' : 'Create the category'}
    >
      <TextInput label="Name" data-autofocus {...form.getInputProps('name')} />
      <TextInput
        label="Name in addresses"
        description={
          category
            ? 'Feeds that use the old one stop working if you change it.'
            : 'Leave it empty to have it made from the name.'
        }
        {...form.getInputProps('slug')}
      />
      <NativeSelect
        label="Within"
        description={hasChildren && 'A category with subcategories stays at the top level.'}
        disabled={hasChildren}
        data={[{ value: '', label: 'The top level' }, ...parentChoices]}
        {...form.getInputProps('parentId')}
      />
      <NativeSelect
        label="Torznab category"
        description="Sonarr searches TV, and Radarr searches Movies."
        data={[{ value: '', label: automatic }, ...newznabChoices]}
        {...form.getInputProps('newznabId')}
      />
      <Checkbox
        label="For adults"
        description={
          inheritsAdult
            ? 'It takes this from its parent.'
            : 'Its torrents are listed only for those who choose this category.'
        }
        {...form.getInputProps('isAdult', { type: 'checkbox' })}
        checked={isAdult}
        disabled={inheritsAdult}
      />
    </Form>
  );
}
