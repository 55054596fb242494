import { NativeSelect, SimpleGrid, TagsInput, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { MAX_TITLE_LENGTH } from '../../../server/tracker/upload-rules/patterns.shared.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { MarkdownField } from '../../ui/markdown-field.tsx';
import { idValuesOf } from '../linked-works/work.ts';
import { NfoField } from './nfo-field.tsx';
import { useCategoryChoices } from './use-category-choices.ts';
import { WorkPicker } from './work-picker.tsx';

const SUGGESTED_TAGS = 20;

/** What an uploader says about a torrent, as the form holds it. */
export const blankDraft = {
  title: '',
  categoryId: '',
  description: '',
  tags: [] as string[],
  filmdbid: '',
  seriesdbid: '',
  titledbid: '',
  nfo: '',
};

export type Draft = typeof blankDraft;

export const useTorrentForm = (initialValues: Draft) =>
  useForm({
    initialValues,
    validate: { title: isNotEmpty('Write a title.'), categoryId: isNotEmpty('Choose a category.') },
  });

export function TorrentFields({ form }: { form: ReturnType<typeof useTorrentForm> }) {
  const categories = useCategoryChoices();
  const tags = useRead('GET /api/tags').data?.items ?? [];
  const hasCatalogue = useVisit().site.services.includes('metadata');
  return (
    <>
      <TextInput
        label="Title"
        description="Searches, Sonarr and Radarr read the season, episode and quality from it."
        maxLength={MAX_TITLE_LENGTH}
        {...form.getInputProps('title')}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <NativeSelect
          label="Category"
          data={[{ value: '', label: 'Choose one', disabled: true }, ...categories]}
          {...form.getInputProps('categoryId')}
        />
        <TagsInput
          label="Tags"
          placeholder="With commas between"
          data={tags.map(({ name }) => name)}
          limit={SUGGESTED_TAGS}
          {...form.getInputProps('tags')}
        />
      </SimpleGrid>
      <MarkdownField label="Description" {...form.getInputProps('description')} />
      {hasCatalogue && (
        <div>
          <WorkPicker
            title={form.values.title}
            categoryId={form.values.categoryId}
            onPick={(work) => form.setValues(idValuesOf(work))}
          />
        </div>
      )}
      <SimpleGrid cols={{ base: 1, xs: 3 }}>
        <TextInput label="TMDB" placeholder="Id or address" {...form.getInputProps('filmdbid')} />
        <TextInput label="TVDB" placeholder="Id" {...form.getInputProps('seriesdbid')} />
        <TextInput label="IMDb" placeholder="Id or address" {...form.getInputProps('titledbid')} />
      </SimpleGrid>
      <NfoField
        value={form.values.nfo}
        error={form.errors.nfo}
        onChange={(text) => form.setFieldValue('nfo', text)}
        onError={(message) => form.setFieldError('nfo', message)}
      />
    </>
  );
}
