import { Checkbox, MultiSelect, SimpleGrid, TextInput, Title } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import {
  antiFeatureIds,
  antiFeatures,
} from '../../../../server/apprepo/apps/anti-features.shared.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { changedValues, showSaved } from '../../../ui/changed-values.ts';
import { Form } from '../../../ui/form.tsx';
import { Section } from '../../../ui/section.tsx';
import { asChoice, useCategories } from '../../categories/use-categories.ts';
import { type App, type AppProps, linkLabels, linkNames } from '../app.ts';
import { TextFields } from './text-fields.tsx';

function formValuesOf(app: App) {
  const { title, summary, description, license, categories, anti_features } = app;
  const links = Object.fromEntries(linkNames.map((name) => [name, app.links[name] ?? '']));
  const author = { name: '', email: '', website: '', ...app.author };
  return { title, summary, description, license, categories, anti_features, links, author };
}

export function ListingSection({ app }: AppProps) {
  const categories = useCategories();
  const form = useForm({
    initialValues: formValuesOf(app),
    validate: { title: isNotEmpty('This is required.') },
  });
  const edit = useChange('PATCH /api/v1/apps/:id', { form, done: 'Saved.' });

  async function save() {
    const saving = edit.run({ params: { id: app.id }, body: changedValues(form) });
    await showSaved(form, saving.then(formValuesOf));
  }

  return (
    <Section title="Listing" description="What the catalogue and phones say about the app.">
      <Form form={form} onSubmit={save} submitLabel="Save" disabled={!form.isDirty()}>
        <TextFields form={form} />
        <SimpleGrid cols={{ sm: 2 }}>
          <MultiSelect
            label="Categories"
            data={categories.map(asChoice)}
            searchable
            nothingFoundMessage="There is no such category. An admin can create it."
            {...form.getInputProps('categories')}
          />
          <TextInput
            label="Licence"
            placeholder="e.g. GPL-3.0-or-later"
            {...form.getInputProps('license')}
          />
        </SimpleGrid>

        <Title order={3} mt="xs">
          Author
        </Title>
        <SimpleGrid cols={{ md: 3 }}>
          <TextInput label="Name" {...form.getInputProps('author.name')} />
          <TextInput label="E-mail address" type="email" {...form.getInputProps('author.email')} />
          <TextInput
            label="Author’s website"
            type="url"
            {...form.getInputProps('author.website')}
          />
        </SimpleGrid>

        <Title order={3} mt="xs">
          Links
        </Title>
        <SimpleGrid cols={{ sm: 2, md: 3 }}>
          {linkNames.map((name) => (
            <TextInput
              key={name}
              label={linkLabels[name]}
              type="url"
              {...form.getInputProps(`links.${name}`)}
            />
          ))}
        </SimpleGrid>

        <Checkbox.Group
          label={
            <Title order={3} mt="xs">
              Anti-features
            </Title>
          }
          description="Phones warn of these before installing."
          {...form.getInputProps('anti_features')}
        >
          <SimpleGrid cols={{ sm: 2, md: 3 }} mt="sm" verticalSpacing="sm">
            {antiFeatureIds.map((id) => (
              <Checkbox
                key={id}
                value={id}
                label={antiFeatures[id].name}
                description={antiFeatures[id].description}
              />
            ))}
          </SimpleGrid>
        </Checkbox.Group>
      </Form>
    </Section>
  );
}
