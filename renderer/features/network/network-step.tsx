import { Code } from '@mantine/core';
import { useForm } from '@mantine/form';
import { ChoiceCards } from '../../ui/choice-cards.tsx';
import { Form } from '../../ui/form.tsx';
import { Note } from '../../ui/note.tsx';
import type { StepProps } from '../setup/step.ts';

export function NetworkStep({ start, backButton, onDone }: StepProps<'network'>) {
  const { network_fixed_by: fixedBy, lan_address, port } = start;
  const form = useForm({
    initialValues: { reach: fixedBy && !start.lan_access ? 'local' : 'lan' },
  });
  const lan_access = form.values.reach === 'lan';
  const where = lan_address ? `, at ${lan_address}:${port}` : '';

  const lan = {
    value: 'lan',
    label: 'Your home network',
    description: `Phones and other computers on it can connect${where}.`,
  };
  const local = {
    value: 'local',
    label: 'Only this machine',
    description: `Phones cannot connect until you change ${fixedBy ? 'the variable' : 'this in the settings'}.`,
  };
  const chosen = lan_access ? lan : local;
  const submit = () => onDone({ input: { lan_access }, summary: chosen.label });

  return (
    <Form form={form} onSubmit={submit} submitLabel="Continue" otherActions={backButton}>
      <ChoiceCards
        aria-label="Who can reach Homeport"
        choices={fixedBy ? [chosen] : [lan, local]}
        {...form.getInputProps('reach')}
      />
      {fixedBy && (
        <Note>
          The variable <Code>{fixedBy}</Code> has already decided this.
        </Note>
      )}
      {!fixedBy && lan_access && (
        <Note warning title="Your firewall may ask">
          When you finish, the system may ask whether Homeport can accept connections. Allow it on
          private networks, or phones will not get through.
        </Note>
      )}
    </Form>
  );
}
