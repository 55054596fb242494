import { Badge, Checkbox, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconPencil, IconPlus, IconShieldOff } from '@tabler/icons-react';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useSetting } from '../../app/api/use-setting.ts';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Form } from '../../ui/form.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Note } from '../../ui/note.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import type { AllowedAddress } from './clients.ts';
import {
  describePreferences,
  preferenceBody,
  PreferenceFields,
  preferenceRules,
  preferenceValues,
} from './preferences.tsx';

export function AddressesSection() {
  const read = useRead('GET /api/v1/admin/clients/addresses');
  const isPublic = Boolean(useSetting('network.publicUrl'));
  return (
    <Section
      title="Allowed addresses"
      description="These programs send no password, so they are known by where they call from."
      actions={
        <DialogButton label="Allow an address" icon={IconPlus} variant="default">
          {(close) => <AddressForm onDone={close} />}
        </DialogButton>
      }
    >
      {isPublic && read.data?.items.some(({ onMainDoor }) => !onMainDoor) && (
        <Note>
          Homeport has a public address, so this machine is let in only through the door for Sonarr
          and Radarr. Behind a reverse proxy, every stranger would seem to call from here.
        </Note>
      )}
      <Listed read={read} empty={<Empty icon={IconShieldOff} title="No address is allowed" />}>
        {(addresses) => (
          <Rows>
            {addresses.map((address) => (
              <AddressRow key={address.id} address={address} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function AddressRow({ address }: { address: AllowedAddress }) {
  const { id, range, label, onMainDoor } = address;
  const remove = useChange('DELETE /api/v1/admin/clients/addresses/:id');
  return (
    <Row
      title={range}
      badges={!onMainDoor && <Badge color="gray">Sonarr and Radarr only</Badge>}
      detail={[label, ...describePreferences(address)].filter(Boolean).join(' · ')}
      actions={
        <>
          <DialogButton label={`Edit ${range}`} icon={IconPencil} iconOnly>
            {(close) => <AddressForm address={address} onDone={close} />}
          </DialogButton>
          <DeleteButton
            label={`Remove ${range}`}
            confirmLabel="Remove"
            onConfirm={() => remove.run({ params: { id } })}
          >
            Whatever calls from there is refused from now on. It keeps what it has already read.
          </DeleteButton>
        </>
      }
    />
  );
}

function AddressForm({ address, onDone }: { address?: AllowedAddress; onDone: () => void }) {
  const { range = '', label = '', onMainDoor = true } = address ?? {};
  const form = useForm({
    initialValues: { range, label, onMainDoor, ...preferenceValues(address) },
    validate: { range: isNotEmpty('Write an address.'), ...preferenceRules },
  });
  const add = useChange('POST /api/v1/admin/clients/addresses', { form });
  const change = useChange('PATCH /api/v1/admin/clients/addresses/:id', { form });

  async function submit(values: typeof form.values) {
    const body = { ...values, ...preferenceBody(values) };
    await (address ? change.run({ params: { id: address.id }, body }) : add.run({ body }));
    onDone();
  }
  return (
    <Form form={form} onSubmit={submit} submitLabel={address ? 'Save' : 'Allow'}>
      {!address && (
        <TextInput
          label="Address or range"
          description="A container’s address can change, so allow its whole network."
          placeholder="172.16.0.0/12"
          data-autofocus
          {...form.getInputProps('range')}
        />
      )}
      <TextInput label="Name" maxLength={80} {...form.getInputProps('label')} />
      <PreferenceFields bind={form.getInputProps} />
      <Checkbox
        label="Also on Homeport’s own address"
        description="Plex needs this. Without it, only the port for Sonarr and Radarr answers."
        {...form.getInputProps('onMainDoor', { type: 'checkbox' })}
      />
    </Form>
  );
}
