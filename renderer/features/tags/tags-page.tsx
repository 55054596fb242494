import { Group, Paper, Text, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconHash, IconPlus, IconX } from '@tabler/icons-react';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Card } from '../../ui/card.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { SearchInput } from '../../ui/filter-input.tsx';
import { Form } from '../../ui/form.tsx';
import { count } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Page } from '../../ui/page.tsx';
import { useFilters } from '../../ui/use-filters.ts';

type Tag = Item<'GET /api/tags'>;

/** Every upload can bring new tags, so there may be thousands. */
const MAX_SHOWN = 200;

export default function TagsPage() {
  const empty = (
    <Empty icon={IconHash} title="No tags yet">
      Add some for uploaders to choose from.
    </Empty>
  );
  return (
    <Page
      title="Tags"
      description="Members filter by them. An uploader who types a new one adds it here."
      actions={
        <DialogButton label="New tag" icon={IconPlus}>
          {(close) => <NewTagForm onDone={close} />}
        </DialogButton>
      }
    >
      <Card>
        <Listed read={useRead('GET /api/tags')} empty={empty}>
          {(tags) => <TagList tags={tags} />}
        </Listed>
      </Card>
    </Page>
  );
}

function TagList({ tags }: { tags: Tag[] }) {
  const { values, set } = useFilters(['q']);
  const wanted = values.q.trim().toLowerCase();
  const found = tags.filter(({ name, slug }) => `${name} ${slug}`.toLowerCase().includes(wanted));
  return (
    <>
      <Group>
        <SearchInput label="Search tags" value={values.q} onChange={(q) => set({ q })} />
      </Group>
      {found.length === 0 ? (
        <Hint>None matches.</Hint>
      ) : (
        <Group component="ul" gap="xs" m={0} p={0}>
          {found.slice(0, MAX_SHOWN).map((tag) => (
            <TagItem key={tag.id} tag={tag} />
          ))}
        </Group>
      )}
      {found.length > MAX_SHOWN && (
        <Hint>Search to find the {count(found.length - MAX_SHOWN, 'other')}.</Hint>
      )}
    </>
  );
}

function TagItem({ tag: { id, name } }: { tag: Tag }) {
  const remove = useChange('DELETE /api/admin/tags/:id', { done: `“${name}” is deleted.` });
  return (
    <Paper component="li" withBorder radius="md" display="flex" pl="sm" maw="100%">
      <Text size="sm" fw={500} my="auto" miw={0}>
        {name}
      </Text>
      <ConfirmButton
        label={`Delete “${name}”`}
        icon={IconX}
        iconOnly
        confirmLabel="Delete"
        onConfirm={() => remove.run({ params: { id } })}
      >
        It is taken off every torrent that has it. The torrents stay.
      </ConfirmButton>
    </Paper>
  );
}

function NewTagForm({ onDone }: { onDone: () => void }) {
  const form = useForm({
    initialValues: { name: '' },
    validate: { name: isNotEmpty('Give it a name.') },
  });
  const create = useChange('POST /api/admin/tags', { form });
  return (
    <Form
      form={form}
      onSubmit={(body) => create.run({ body }).then(onDone)}
      submitLabel="Create the tag"
    >
      <TextInput label="Name" data-autofocus {...form.getInputProps('name')} />
    </Form>
  );
}
