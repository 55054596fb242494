import { NativeSelect, TextInput } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { formatTime } from '../../ui/format.ts';
import { Time } from '../../ui/time.tsx';

const durations = [
  { value: '1', label: 'A day' },
  { value: '7', label: 'A week' },
  { value: '30', label: '30 days' },
  { value: '365', label: 'A year' },
  { value: '', label: 'For ever' },
];

export const usualTerms = { reason: '', durationDays: '7' };

/** A choice is a number of days, nothing for ever, or the time at which a ban ends already. */
function daysOf(choice: string): number | null {
  if (choice === '') return null;
  return Number(choice) || (Date.parse(choice) - Date.now()) / DAY_MS;
}

export const withDays = <Terms extends typeof usualTerms>({ durationDays, ...rest }: Terms) => ({
  ...rest,
  durationDays: daysOf(durationDays),
});

interface TermsFieldsProps {
  form: { getInputProps(name: keyof typeof usualTerms): GetInputPropsReturnType };
  reasonHelp: string;
  /** When the ban that is being changed ends, which is offered too. */
  until?: string | null;
}

export function TermsFields({ form, reasonHelp, until }: TermsFieldsProps) {
  const asItIs = until ? [{ value: until, label: `Until ${formatTime(until)}` }] : [];
  return (
    <>
      <NativeSelect
        label="How long"
        data={[...asItIs, ...durations]}
        {...form.getInputProps('durationDays')}
      />
      <TextInput
        label="Reason"
        description={reasonHelp}
        maxLength={500}
        {...form.getInputProps('reason')}
      />
    </>
  );
}

interface TermsProps {
  reason: string;
  by: string;
  since: string;
  until: string | null;
}

export function Terms({ reason, by, since, until }: TermsProps) {
  return (
    <>
      {reason && <div dir="auto">{reason}</div>}
      Banned <Time at={since} /> by {by} ·{' '}
      {until ? (
        <>
          Ends <Time at={until} />
        </>
      ) : (
        'Permanent'
      )}
    </>
  );
}
