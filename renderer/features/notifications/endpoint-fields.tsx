import { Checkbox, PasswordInput, TextInput } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';
import type { Field, KindInfo } from '../../../server/notifications/kinds.shared.ts';
import { verbatim } from '../../ui/verbatim.ts';

export const blankEndpoint = { address: '', token: '', recipient: '', removesToken: false };
type Values = typeof blankEndpoint;

/** The server never shows what it holds, so a field that is left empty means "as it is". */
export const endpointOf = ({ address, token, recipient, removesToken }: Values) => ({
  address: address || undefined,
  recipient: recipient || undefined,
  token: token || (removesToken ? '' : undefined),
});

interface EndpointFieldsProps {
  form: { getInputProps(name: keyof Values, options?: object): GetInputPropsReturnType };
  fields: Pick<KindInfo, 'address' | 'token' | 'recipient'>;
  /** What is stored already, as far as it may be shown. */
  held?: { address: string; recipient?: string; tokenSet: boolean };
}

export function EndpointFields({ form, fields, held }: EndpointFieldsProps) {
  const { address, token, recipient } = fields;
  const look = ({ label, help, placeholder }: Field, kept?: string | false) => ({
    label,
    description: kept ? 'Leave it empty to keep it.' : help,
    placeholder: kept || placeholder,
    autoComplete: 'off',
    ...verbatim,
  });
  return (
    <>
      {address && (
        <TextInput
          inputMode="url"
          {...look(address, held?.address && `${held.address}/…`)}
          {...form.getInputProps('address')}
        />
      )}
      {recipient && (
        <TextInput
          {...look(recipient, held && !held.address && (held.recipient || 'Stored'))}
          {...form.getInputProps('recipient')}
        />
      )}
      {token && (
        <PasswordInput
          {...look(token, held?.tokenSet && 'Stored')}
          autoComplete="new-password"
          {...form.getInputProps('token')}
        />
      )}
      {token && held?.tokenSet && (
        <Checkbox
          label="Forget the stored token"
          {...form.getInputProps('removesToken', { type: 'checkbox' })}
        />
      )}
    </>
  );
}
