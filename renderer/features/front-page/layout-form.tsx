import { Button, Fieldset, Group, NativeSelect, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { showSaved } from '../../ui/changed-values.ts';
import { Form } from '../../ui/form.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { MarkdownField } from '../../ui/markdown-field.tsx';
import { MoveButtons } from '../../ui/move-buttons.tsx';
import { Section } from '../../ui/section.tsx';
import { flatten } from '../torrents/category-tree.ts';

const MAX_ENTRIES = 8;

type Layout = Answer<'PUT /api/admin/homepage-content'>;

const sorts = [
  { value: 'newest', label: 'The newest' },
  { value: 'seeders', label: 'The most seeded' },
  { value: 'snatches', label: 'The most downloaded' },
];

// An entry's `key` moves with it, so that the focus does too.
const valuesOf = ({ rails, blocks }: Layout) => ({
  rails: rails.map(({ title, sort, categoryId }, key) => ({
    key,
    title,
    sort,
    categoryId: String(categoryId ?? ''),
  })),
  blocks: blocks.map((block, key) => ({ key, ...block })),
});

type Values = ReturnType<typeof valuesOf>;

const useLayoutForm = (layout: Layout) =>
  useForm({
    initialValues: valuesOf(layout),
    validate: {
      rails: { title: isNotEmpty('Write a title.') },
      blocks: { content: isNotEmpty('Write something first.') },
    },
  });

export function LayoutForm({ content }: { content: Layout }) {
  const form = useLayoutForm(content);
  const save = useChange('PUT /api/admin/homepage-content', { form, done: 'Saved.' });
  const categories = flatten(useRead('GET /api/categories').data?.items ?? []).map(
    ({ id, path }) => ({ value: String(id), label: path }),
  );

  async function submit({ rails, blocks }: Values) {
    const body = {
      rails: rails.map(({ title, sort, categoryId }) => ({
        title,
        sort,
        categoryId: Number(categoryId) || null,
      })),
      blocks: blocks.map(({ title, content }) => ({ title, content })),
    };
    await showSaved(form, save.run({ body }).then(valuesOf));
  }

  return (
    <Form
      form={form}
      onSubmit={submit}
      submitLabel="Save the rails and blocks"
      disabled={JSON.stringify(form.values) === JSON.stringify(form.getInitialValues())}
    >
      <Entries
        form={form}
        list="rails"
        noun="Rail"
        description="The lists on the front page, of ten torrents each."
        blank={{ title: '', sort: 'newest', categoryId: '' }}
      >
        {(path) => (
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            <TextInput label="Title" maxLength={60} {...form.getInputProps(`${path}.title`)} />
            <NativeSelect label="Shows" data={sorts} {...form.getInputProps(`${path}.sort`)} />
            <NativeSelect
              label="From"
              data={[{ value: '', label: 'All but adult categories' }, ...categories]}
              {...form.getInputProps(`${path}.categoryId`)}
            />
          </SimpleGrid>
        )}
      </Entries>
      <Entries
        form={form}
        list="blocks"
        noun="Block"
        description="Your own text beside the rails, such as the house rules."
        blank={{ title: '', content: '' }}
      >
        {(path) => (
          <>
            <TextInput label="Title" maxLength={100} {...form.getInputProps(`${path}.title`)} />
            <MarkdownField
              label="Text"
              maxLength={5000}
              {...form.getInputProps(`${path}.content`)}
            />
          </>
        )}
      </Entries>
    </Form>
  );
}

interface EntriesProps {
  form: ReturnType<typeof useLayoutForm>;
  list: keyof Layout;
  noun: string;
  description: string;
  blank: Omit<Values['rails'][number], 'key'> | Layout['blocks'][number];
  /** The fields of the entry at this path of the form. */
  children: (path: string) => ReactNode;
}

function Entries({ form, list, noun, description, blank, children }: EntriesProps) {
  const keys = form.values[list].map(({ key }) => key);
  const name = noun.toLowerCase();
  const add = (
    <Button
      variant="default"
      leftSection={<IconPlus size={16} />}
      disabled={keys.length >= MAX_ENTRIES}
      onClick={() => form.insertListItem(list, { ...blank, key: Math.max(0, ...keys) + 1 })}
    >
      Add a {name}
    </Button>
  );
  return (
    <Section title={`${noun}s`} description={description} actions={add}>
      {keys.map((key, index) => (
        <Fieldset key={key} legend={`${noun} ${index + 1}`} miw={0}>
          <Group align="flex-start" justify="flex-end" gap="xs">
            <Stack gap="xs" flex="1 1 20rem" miw={0}>
              {children(`${list}.${index}`)}
            </Stack>
            <Group gap={0} mt={{ sm: 26 }}>
              <MoveButtons
                name={`${name} ${index + 1}`}
                index={index}
                length={keys.length}
                onMove={(to) => form.reorderListItem(list, { from: index, to })}
              />
              <IconButton
                icon={IconTrash}
                label={`Remove ${name} ${index + 1}`}
                onClick={() => form.removeListItem(list, index)}
              />
            </Group>
          </Group>
        </Fieldset>
      ))}
    </Section>
  );
}
