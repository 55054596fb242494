import { Anchor, Checkbox } from '@mantine/core';
import { useState } from 'react';
import { useChange } from '../../app/api/use-change.ts';
import { Hint } from '../../ui/hint.tsx';
import { PasskeyButton } from '../passkeys/passkey-button.tsx';
import { askForPasskey } from '../passkeys/prompts.ts';
import type { StepProps } from '../sessions/step.ts';
import { CodeForm } from './code-form.tsx';

export default function SecondFactorStep({ step, onDone }: StepProps) {
  const { factors, may_trust_device } = step;
  const [trust_device, setTrust] = useState(false);
  const [isLost, setIsLost] = useState(false);
  const verifyCode = useChange('POST /api/auth/2fa/verify-totp', { reread: 'never' });
  const getOptions = useChange('POST /api/auth/2fa/passkey-options', { reread: 'never' });
  const verifyPasskey = useChange('POST /api/auth/2fa/passkey-verify', { reread: 'never' });

  const giveCode = (code: string) => verifyCode.run({ body: { code, trust_device } }).then(onDone);
  async function givePasskey() {
    const credential = await askForPasskey(await getOptions.run());
    onDone(await verifyPasskey.run({ body: { credential, trust_device } }));
  }

  const trustBox = may_trust_device && (
    <Checkbox
      label="Trust this device for 30 days"
      checked={trust_device}
      onChange={({ currentTarget }) => setTrust(currentTarget.checked)}
    />
  );
  const asksForCode = factors.includes(isLost ? 'recovery_code' : 'totp');
  return (
    <>
      {asksForCode && (
        <CodeForm
          key={String(isLost)}
          kind={isLost ? 'recovery' : 'totp'}
          submitLabel="Sign in"
          onSubmit={giveCode}
        >
          {trustBox}
        </CodeForm>
      )}
      {!isLost && factors.includes('passkey') && (
        <>
          {!asksForCode && trustBox}
          <PasskeyButton label="Use a passkey" onPress={givePasskey} />
        </>
      )}
      {isLost && <Hint>Without a code, ask an admin for a link that resets your account.</Hint>}
      <Anchor component="button" fz="sm" onClick={() => setIsLost(!isLost)}>
        {isLost ? 'I have my device' : 'Lost your device?'}
      </Anchor>
    </>
  );
}
