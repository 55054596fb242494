import { Checkbox, NativeSelect } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { orderNames, sourceTitles } from '../../../../server/metadata/catalogue/terms.shared.ts';
import { hasCode } from '../../../app/api/api-error.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { Form } from '../../../ui/form.tsx';
import { Hint } from '../../../ui/hint.tsx';
import { Note } from '../../../ui/note.tsx';
import { Section } from '../../../ui/section.tsx';
import type { Work } from '../work.ts';
import { fieldOf } from './field-rows.tsx';

function RenumberingNote() {
  return (
    <Note warning>
      Sonarr knows an episode by its number. If numbers change, check that its files still belong to
      the right episodes.
    </Note>
  );
}

export function OrderSection({ work }: { work: Work }) {
  const field = 'servedOrder';
  const served = work.orders.find((order) => order === fieldOf(work, field)?.value) ?? 'official';
  const form = useForm({ initialValues: { order: served } });
  const save = useChange('PATCH /api/v1/admin/works/:id/locks', { done: 'Saved.' });
  const isChanged = form.values.order !== served;
  const submit = ({ order }: typeof form.values) =>
    save.run({
      params: { id: work.id },
      body: order === 'official' ? { lift: [{ field }] } : { set: [{ field, value: order }] },
    });

  return (
    <Section
      title="Episode order"
      description="Sonarr 4 cannot ask for an order, so you choose for it. Other clients choose their own."
    >
      {work.orders.length === 1 ? (
        <Hint>This series comes in the aired order only.</Hint>
      ) : (
        <Form form={form} onSubmit={submit} submitLabel="Save" disabled={!isChanged}>
          <NativeSelect
            label="Order served to Sonarr 4"
            data={work.orders.map((value) => ({ value, label: orderNames[value] }))}
            {...form.getInputProps('order')}
          />
          {isChanged && <RenumberingNote />}
        </Form>
      )}
    </Section>
  );
}

export function NumberingSection({ work }: { work: Work }) {
  const { id, numberers } = work;
  const current = work.numbering ?? 'manual';
  const form = useForm({ initialValues: { numbering: current, acceptLoss: false } });
  const save = useChange('PATCH /api/v1/admin/works/:id', { done: 'Saved.' });
  const [lossySource, setLossySource] = useState<string>();
  const { numbering } = form.values;
  const isChanged = numbering !== current;
  const isLossy = isChanged && lossySource === numbering;

  async function submit({ acceptLoss }: typeof form.values) {
    try {
      await save.run({ params: { id }, body: { numbering, acceptLoss: isLossy && acceptLoss } });
    } catch (error) {
      if (hasCode(error, 'large_loss')) setLossySource(numbering);
      throw error;
    } finally {
      form.setFieldValue('acceptLoss', false);
    }
  }

  return (
    <Section
      title="Numbering"
      description="One source decides which episodes there are, and their numbers. The others only fill gaps."
    >
      {numberers.some((source) => source !== current) ? (
        <Form form={form} onSubmit={submit} submitLabel="Save" disabled={!isChanged}>
          <NativeSelect
            label="Numbered by"
            data={numberers.map((value) => ({ value, label: sourceTitles[value] }))}
            {...form.getInputProps('numbering')}
          />
          {isChanged && <RenumberingNote />}
          {isLossy && (
            <Checkbox
              label="Change it, although episodes are lost"
              {...form.getInputProps('acceptLoss', { type: 'checkbox' })}
            />
          )}
        </Form>
      ) : (
        <Hint>It is numbered by {sourceTitles[current]}, the only source that can.</Hint>
      )}
    </Section>
  );
}
