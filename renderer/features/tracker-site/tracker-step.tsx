import { Checkbox } from '@mantine/core';
import { useForm } from '@mantine/form';
import { ChoiceCards } from '../../ui/choice-cards.tsx';
import { Form } from '../../ui/form.tsx';
import type { StepProps } from '../setup/step.ts';

const choices = [
  {
    value: 'on',
    label: 'Yes, run the tracker',
    description: 'Members upload torrents, and swap them with their own clients.',
  },
  {
    value: 'off',
    label: 'Not now',
    description: 'It stays out of sight until you switch it on in the settings.',
  },
];

export function TrackerStep({ backButton, onDone }: StepProps<'tracker'>) {
  const form = useForm({ initialValues: { state: 'on', members_only: true } });
  const enabled = form.values.state === 'on';
  const { members_only } = form.values;
  const whenOn = members_only
    ? 'On, for members only'
    : 'On, and visitors see the list of torrents';
  const submit = () =>
    onDone({ input: { enabled, members_only }, summary: enabled ? whenOn : 'Off' });

  return (
    <Form form={form} onSubmit={submit} submitLabel="Continue" otherActions={backButton}>
      <ChoiceCards
        aria-label="Whether the tracker is on"
        choices={choices}
        {...form.getInputProps('state')}
      />
      {enabled && (
        <Checkbox
          label="Members only"
          description="Hides the list of torrents and the feeds from visitors who are not signed in. Downloading needs an account either way."
          {...form.getInputProps('members_only', { type: 'checkbox' })}
        />
      )}
    </Form>
  );
}
