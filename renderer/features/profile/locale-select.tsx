import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import { formatsOf } from '../../ui/format.ts';
import { COMMON_TAGS, languageName } from '../../ui/languages.ts';

const SAMPLE_DATE = new Date(2030, 11, 31);
const SAMPLE_NUMBER = 12_345.6;

export function LocaleSelect({ value, ...select }: NativeSelectProps & { value: string }) {
  // The API takes any tag, so the one in force may be none of the common ones.
  const choices = [...new Set([...COMMON_TAGS, 'en-US', value])]
    .filter((tag) => tag !== '')
    .map((tag) => ({ value: tag, label: languageName(tag) }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const { dateAlone, number } = formatsOf(value);
  return (
    <NativeSelect
      label="Dates and numbers"
      description={`Such as ${dateAlone.format(SAMPLE_DATE)} and ${number.format(SAMPLE_NUMBER)}`}
      data={[{ value: '', label: 'As in this browser' }, ...choices]}
      value={value}
      {...select}
    />
  );
}
