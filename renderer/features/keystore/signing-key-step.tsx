import { Text } from '@mantine/core';
import { moveInSource } from '../move-in/setup-source.tsx';
import type { StepProps } from '../setup/step.ts';
import { Fingerprint } from './fingerprint.tsx';
import { KeyChooser } from './key-chooser.tsx';
import type { SigningKey } from './signing-key.ts';

export function SigningKeyStep({ backButton, onDone }: StepProps<'signing_key'>) {
  const choose = ({ fingerprint, origin }: SigningKey) =>
    onDone({
      input: { fingerprint },
      summary: (
        <>
          <div>{origin === 'imported' ? 'Imported' : 'New'}, with the fingerprint</div>
          <Fingerprint value={fingerprint} />
        </>
      ),
    });

  return (
    <>
      <Text size="sm">
        Phones install your Android apps from Homeport’s repository, with F-Droid. Homeport signs
        its list of apps with this key, and they accept the list from no other.
      </Text>
      <KeyChooser
        onChosen={choose}
        otherActions={backButton}
        other={moveInSource({ backButton, onDone })}
      />
    </>
  );
}
