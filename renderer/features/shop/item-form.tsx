import { NativeSelect, NumberInput, SimpleGrid, TextInput } from '@mantine/core';
import { isInRange, isNotEmpty, useForm } from '@mantine/form';
import { GB_BYTES } from '../../../server/platform/units.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { Form } from '../../ui/form.tsx';
import { IconPicker } from '../../ui/icon-picker.tsx';
import { MarkdownField } from '../../ui/markdown-field.tsx';
import type { ShopItem } from './item.tsx';

const MOST_GB = 10 * 1024;

const types = [
  { value: 'upload_credit', label: 'Upload credit' },
  { value: 'invite', label: 'Invites' },
];

interface Draft extends Pick<ShopItem, 'name' | 'description' | 'icon' | 'type' | 'cost'> {
  /** The field gives text for a figure such as 0.50. */
  gigabytes: number | string;
  invites: number;
  stock: number | '';
}

const draftOf = (item?: ShopItem): Draft => ({
  name: item?.name ?? '',
  description: item?.description ?? '',
  icon: item?.icon ?? null,
  type: item?.type ?? 'upload_credit',
  gigabytes: (item?.payload.bytes ?? 10 * GB_BYTES) / GB_BYTES,
  invites: item?.payload.count ?? 1,
  cost: item?.cost ?? 500,
  stock: item?.stock ?? '',
});

const checkCredit = isInRange(
  { min: 1, max: MOST_GB * GB_BYTES },
  `Write more than 0, and at most ${MOST_GB}.`,
);
const checkInvites = isInRange({ min: 1, max: 10 }, 'Write a number from 1 to 10.');
const bytesOf = (gigabytes: Draft['gigabytes']) => Math.round(Number(gigabytes) * GB_BYTES);

export function ItemForm({ item, onDone }: { item?: ShopItem; onDone: () => void }) {
  const form = useForm({
    initialValues: draftOf(item),
    validate: {
      name: isNotEmpty('Give it a name.'),
      cost: isNotEmpty('Write a price.'),
      gigabytes: (value, { type }) => (type === 'invite' ? null : checkCredit(bytesOf(value))),
      invites: (value, { type }) => (type === 'invite' ? checkInvites(value) : null),
    },
  });
  const create = useChange('POST /api/admin/shop/items', { form });
  const change = useChange('PATCH /api/admin/shop/items/:id', { form });

  async function submit({ gigabytes, invites, stock, ...fields }: Draft) {
    const body = {
      ...fields,
      payload: fields.type === 'invite' ? { count: invites } : { bytes: bytesOf(gigabytes) },
      // Left alone, it must not undo the sales that were made while the form was open.
      ...(form.isDirty('stock') && { stock: stock === '' ? null : stock }),
    };
    await (item ? change.run({ params: { id: item.id }, body }) : create.run({ body }));
    onDone();
  }

  return (
    <Form form={form} onSubmit={submit} submitLabel={item ? 'Save' : 'Put it on sale'}>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput label="Name" maxLength={100} data-autofocus {...form.getInputProps('name')} />
        <IconPicker {...form.getInputProps('icon')} />
        <NativeSelect label="The buyer gets" data={types} {...form.getInputProps('type')} />
        {form.values.type === 'invite' ? (
          <NumberInput
            key="invites"
            label="How many"
            allowNegative={false}
            {...form.getInputProps('invites')}
          />
        ) : (
          <NumberInput
            label="How much, in GB"
            allowDecimal
            allowNegative={false}
            {...form.getInputProps('gigabytes')}
          />
        )}
        <NumberInput
          label="Price, in points"
          allowNegative={false}
          {...form.getInputProps('cost')}
        />
        <NumberInput
          label="Stock"
          placeholder="Unlimited"
          allowNegative={false}
          {...form.getInputProps('stock')}
        />
      </SimpleGrid>
      <MarkdownField label="Description" maxLength={2000} {...form.getInputProps('description')} />
    </Form>
  );
}
