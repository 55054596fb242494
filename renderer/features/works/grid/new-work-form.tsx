import { NumberInput, Textarea, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useNavigate } from 'react-router';
import type { Kind } from '../../../../server/metadata/catalogue/terms.shared.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { Form } from '../../../ui/form.tsx';
import { Hint } from '../../../ui/hint.tsx';
import { catalogueEntryPath } from '../work.ts';
import { KindSwitch } from './kind-switch.tsx';

export function NewWorkForm({ kind }: { kind: Kind }) {
  const navigate = useNavigate();
  const form = useForm({
    initialValues: { kind, title: '', year: '', overview: '' },
    validate: { title: isNotEmpty('Give it a title.') },
  });
  const create = useChange('POST /api/v1/admin/works', { form, reread: 'later' });

  async function submit({ year, overview, ...named }: typeof form.values) {
    const { id } = await create.run({
      body: { ...named, year: year || undefined, overview: overview.trim() || undefined },
    });
    await navigate(catalogueEntryPath(id));
  }

  return (
    <Form form={form} onSubmit={submit} submitLabel="Make it">
      <Hint>
        For what no source knows, such as a home film or a fan-made series. Pictures and episodes
        are added on its page.
      </Hint>
      <KindSwitch value={form.values.kind} onChange={(next) => form.setFieldValue('kind', next)} />
      <TextInput label="Title" data-autofocus {...form.getInputProps('title')} />
      <NumberInput label="Year" maw={120} {...form.getInputProps('year')} />
      <Textarea label="Overview" autosize minRows={3} {...form.getInputProps('overview')} />
    </Form>
  );
}
