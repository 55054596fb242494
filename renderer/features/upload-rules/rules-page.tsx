import { useForm } from '@mantine/form';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { AsideLayout } from '../../ui/aside-layout.tsx';
import { Form } from '../../ui/form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { flatten } from '../torrents/category-tree.ts';
import { bodyOf, type Category, type Draft, draftOf, type Rules } from './draft.ts';
import { RequirementsSection, TitlesSection } from './rule-sections.tsx';
import { TitleTrial } from './title-trial.tsx';

export default function RulesPage() {
  const rules = useRead('GET /api/admin/upload-rules');
  const tree = useRead('GET /api/categories');
  return (
    <Page title="Upload rules" description="Uploaders see them before they send a torrent.">
      <Loaded read={tree}>
        {({ items }) => (
          <Loaded read={rules}>
            {(saved) => <Editor saved={saved} categories={flatten(items)} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

interface EditorProps {
  saved: Rules;
  categories: Category[];
}

function Editor({ saved, categories }: EditorProps) {
  // Saving replaces every rule, so a form that began from older ones would undo what came since.
  const version = JSON.stringify(draftOf(saved, categories));
  return (
    <AsideLayout sticky aside={<TitleTrial rules={saved} categories={categories} />}>
      <RulesForm key={version} saved={saved} categories={categories} />
    </AsideLayout>
  );
}

function RulesForm({ saved, categories }: EditorProps) {
  const form = useForm({ initialValues: draftOf(saved, categories) });
  const save = useChange('PUT /api/admin/upload-rules', { form, done: 'Saved.' });
  const submit = (draft: Draft) => save.run({ body: bodyOf(draft, saved) }).then(form.reset);
  return (
    <Form form={form} onSubmit={submit} submitLabel="Save the rules" disabled={!form.isDirty()}>
      <RequirementsSection form={form} />
      <TitlesSection form={form} categories={categories} />
    </Form>
  );
}
