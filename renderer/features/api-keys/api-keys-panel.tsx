import { IconPlus } from '@tabler/icons-react';
import { useChange } from '../../app/api/use-change.ts';
import { CopyField } from '../../ui/copy-field.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { NewCredential } from '../../ui/new-credential.tsx';
import { Section } from '../../ui/section.tsx';
import { KeyList } from './key-list.tsx';

export default function ApiKeysPanel() {
  const addKey = useChange('POST /api/v1/me/api-keys');
  const create = async (name: string) => (await addKey.run({ body: { name } })).key;
  return (
    <Section
      title="API keys"
      description="For scripts, which send one as a Bearer token. A key can do all that you can, except change your password."
      actions={
        <DialogButton label="New API key" icon={IconPlus} variant="default">
          {(close) => (
            <NewCredential
              example="Nightly script"
              submitLabel="Make the key"
              create={create}
              onDone={close}
            >
              {(key) => <CopyField label="API key" value={key} />}
            </NewCredential>
          )}
        </DialogButton>
      }
    >
      <KeyList
        scope="account"
        emptyText="You have no API keys."
        revokeWarning="Scripts that use this key stop working at once."
      />
    </Section>
  );
}
