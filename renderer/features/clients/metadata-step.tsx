import { Checkbox } from '@mantine/core';
import { useForm } from '@mantine/form';
import { ChoiceCards } from '../../ui/choice-cards.tsx';
import { Form } from '../../ui/form.tsx';
import type { StepProps } from '../setup/step.ts';

const choices = [
  {
    value: 'on',
    label: 'Yes, serve metadata',
    description:
      'Sonarr, Radarr and Plex get titles, posters and episodes from Homeport, where you can correct them.',
  },
  { value: 'off', label: 'Not now', description: 'You can switch it on later, in the settings.' },
];

export function MetadataStep({ backButton, onDone }: StepProps<'metadata'>) {
  const form = useForm({ initialValues: { state: 'on', hasManagers: false } });
  const enabled = form.values.state === 'on';
  const clients_door = enabled && form.values.hasManagers;
  const whenOn = clients_door ? 'On, with port 443 for Sonarr and Radarr' : 'On';
  const submit = () =>
    onDone({ input: { enabled, clients_door }, summary: enabled ? whenOn : 'Off' });

  return (
    <Form form={form} onSubmit={submit} submitLabel="Continue" otherActions={backButton}>
      <ChoiceCards
        aria-label="Whether the metadata server is on"
        choices={choices}
        {...form.getInputProps('state')}
      />
      {enabled && (
        <Checkbox
          label="I use Sonarr or Radarr"
          description="Opens port 443 for them. The page Connect has the remaining steps."
          {...form.getInputProps('hasManagers', { type: 'checkbox' })}
        />
      )}
    </Form>
  );
}
