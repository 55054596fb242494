import { Badge, NativeSelect } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconArrowMerge, IconPencil } from '@tabler/icons-react';
import { useChange } from '../../app/api/use-change.ts';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { count } from '../../ui/format.ts';
import { Row } from '../../ui/rows.tsx';
import { CategoryForm } from './category-form.tsx';
import { asChoice, type Category, useCategories } from './use-categories.ts';

export function CategoryRow({ category }: { category: Category }) {
  const { id, name, description, official, app_count } = category;
  const remove = useChange('DELETE /api/v1/admin/categories/:id', {
    done: `“${name}” is deleted.`,
  });
  return (
    <Row
      title={name}
      badges={app_count > 0 && <Badge>{count(app_count, 'app')}</Badge>}
      detail={description}
      actions={
        <>
          {!official && (
            <DialogButton label="Merge" title={`Merge “${name}”`} icon={IconArrowMerge} iconOnly>
              {() => <MergeForm category={category} />}
            </DialogButton>
          )}
          <DialogButton label="Edit" title={`Edit “${name}”`} icon={IconPencil} iconOnly>
            {(close) => <CategoryForm category={category} onDone={close} />}
          </DialogButton>
          <DeleteButton
            label="Delete"
            title={`Delete “${name}”?`}
            onConfirm={() => remove.run({ params: { id } })}
          >
            Its apps stay, and are only taken out of this category.
          </DeleteButton>
        </>
      }
    />
  );
}

function MergeForm({ category: { id, name } }: { category: Category }) {
  const official = useCategories().filter((each) => each.official);
  const form = useForm({
    initialValues: { into: '' },
    validate: { into: isNotEmpty('Choose a category.') },
  });
  const merge = useChange('POST /api/v1/admin/categories/:id/merge', {
    form,
    done: `“${name}” is merged.`,
  });
  return (
    <Form
      form={form}
      onSubmit={(body) => merge.run({ params: { id }, body })}
      submitLabel="Merge"
      danger
    >
      <NativeSelect
        label="Into"
        description={`Its apps move there, and “${name}” is deleted.`}
        data={[{ value: '', label: 'Choose an official category' }, ...official.map(asChoice)]}
        data-autofocus
        {...form.getInputProps('into')}
      />
    </Form>
  );
}
