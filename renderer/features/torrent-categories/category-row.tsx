import { Badge, NativeSelect } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconArrowMerge, IconPencil } from '@tabler/icons-react';
import { useChange } from '../../app/api/use-change.ts';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { count } from '../../ui/format.ts';
import { Row, Rows } from '../../ui/rows.tsx';
import { flatten, type RootCategory } from '../torrents/category-tree.ts';
import { CategoryForm } from './category-form.tsx';
import classes from './category-row.module.css';
import { type Category, childrenOf, describeNewznab, inheritedNewznabId } from './category.ts';

interface InTree {
  category: Category;
  roots: RootCategory[];
}

export function CategoryRow({ category, roots }: InTree) {
  const { name, parentId, newznabId, isAdult, torrentCount } = category;
  const parent = roots.find(({ id }) => id === parentId);
  const children = childrenOf(category, roots);
  return (
    <Row
      title={name}
      badges={
        <>
          {torrentCount > 0 && <Badge>{count(torrentCount, 'torrent')}</Badge>}
          {isAdult && <Badge color="red">Adult</Badge>}
        </>
      }
      detail={`Torznab: ${describeNewznab(newznabId ?? inheritedNewznabId(isAdult, parent))}`}
      actions={<Actions category={category} roots={roots} />}
    >
      {children.length > 0 && (
        <div className={classes.children}>
          <Rows>
            {children.map((child) => (
              <CategoryRow key={child.id} category={child} roots={roots} />
            ))}
          </Rows>
        </div>
      )}
    </Row>
  );
}

function Actions({ category, roots }: InTree) {
  const { id, name } = category;
  const remove = useChange('DELETE /api/admin/categories/:id', { done: `“${name}” is deleted.` });
  return (
    <>
      <DialogButton label={`Merge “${name}”`} icon={IconArrowMerge} iconOnly>
        {() => <MergeForm category={category} roots={roots} />}
      </DialogButton>
      <DialogButton label={`Edit “${name}”`} icon={IconPencil} iconOnly>
        {(close) => <CategoryForm category={category} roots={roots} onDone={close} />}
      </DialogButton>
      <DeleteButton label={`Delete “${name}”`} onConfirm={() => remove.run({ params: { id } })}>
        Only an empty category can be deleted. Merge one that holds torrents or subcategories.
      </DeleteButton>
    </>
  );
}

function MergeForm({ category: { id, name }, roots }: InTree) {
  const targets = flatten(roots)
    .filter((other) => other.id !== id && other.parentId !== id)
    .map((other) => ({ value: String(other.id), label: other.path }));
  const form = useForm({
    initialValues: { into: '' },
    validate: { into: isNotEmpty('Choose a category.') },
  });
  const merge = useChange('POST /api/admin/categories/:id/merge', {
    form,
    done: `“${name}” is merged.`,
  });
  return (
    <Form
      form={form}
      onSubmit={({ into }) => merge.run({ params: { id }, body: { into: Number(into) } })}
      submitLabel="Merge"
      danger
    >
      <NativeSelect
        label="Into"
        description={`Its torrents and subcategories move there, and “${name}” is deleted.`}
        data={[{ value: '', label: 'Choose a category' }, ...targets]}
        data-autofocus
        {...form.getInputProps('into')}
      />
    </Form>
  );
}
