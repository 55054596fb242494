import { send } from '../../app/api/send.ts';
import { Fingerprint } from '../keystore/fingerprint.tsx';
import type { StepProps } from '../setup/step.ts';
import { MOVE_IN_PATH } from './feature.ts';
import { FolderForm } from './folder-form.tsx';

/** The wizard's third way to a signing key. The apps follow once there is an admin to own them. */
export const moveInSource = ({ backButton, onDone }: Omit<StepProps<'signing_key'>, 'start'>) => ({
  choice: {
    value: 'move-in',
    label: 'Move in from fdroidserver',
    description: 'Takes the key and the apps from its folder on this machine.',
  },
  form: (
    <FolderForm
      confirmLabel="Continue"
      otherActions={backButton}
      onConfirmed={(body, { folder, fingerprint }) =>
        fingerprint &&
        onDone({
          input: { fingerprint },
          summary: (
            <>
              <div>With the apps, from {folder}</div>
              <Fingerprint value={fingerprint} />
            </>
          ),
          async afterSetup() {
            await send('POST /api/v1/admin/repo/move-in', { body });
          },
          firstPage: MOVE_IN_PATH,
        })
      }
    />
  ),
});
