import { NativeSelect, NumberInput, SimpleGrid, TextInput } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';
import { count } from '../../ui/format.ts';
import { FolderField } from './folder-field.tsx';

const MAX_KEPT = 365;

const frequencies: Record<number, string> = {
  6: 'Every 6 hours',
  24: 'Every day',
  168: 'Every week',
};

export const describeFrequency = (hours: number) =>
  frequencies[hours] ?? `Every ${count(hours, 'hour')}`;

export const newSchedule = { folder: '', every_hours: '24', keep: 7 };

export const requireFolder = (folder: string) => (folder.trim() ? null : 'Choose a folder.');

export const requireKeep = (keep: number) =>
  keep >= 1 && keep <= MAX_KEPT ? null : `Keep from 1 to ${MAX_KEPT}.`;

interface FieldsProps<Name> {
  bind: (name: Name) => GetInputPropsReturnType;
}

export function ScheduleFields({ bind }: FieldsProps<keyof typeof newSchedule>) {
  const often = bind('every_hours');
  // The API takes any number of hours, and saving must not change one that is not offered here.
  const hours = new Set([...Object.keys(frequencies), String(often.value)]);
  return (
    <>
      <FolderField {...bind('folder')} />
      <SimpleGrid cols={2}>
        <NativeSelect
          label="How often"
          data={[...hours].map((value) => ({ value, label: describeFrequency(Number(value)) }))}
          {...often}
        />
        <NumberInput label="How many to keep" min={1} max={MAX_KEPT} {...bind('keep')} />
      </SimpleGrid>
    </>
  );
}

export function PassphraseField({ bind }: FieldsProps<'passphrase'>) {
  return (
    <TextInput
      label="Passphrase"
      description="Take this one, or type your own. No backup opens without it, so you get a sheet to print."
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
      {...bind('passphrase')}
    />
  );
}
