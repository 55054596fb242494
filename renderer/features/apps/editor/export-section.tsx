import { addressOf } from '../../../app/api/address.ts';
import { SaveFileButton } from '../../../ui/save-file-button.tsx';
import { Section } from '../../../ui/section.tsx';

export function ExportSection({ appId }: { appId: number }) {
  return (
    <Section
      title="Metadata file"
      description="The listing and the published versions, in the YAML that fdroidserver reads."
      actions={
        <SaveFileButton
          href={addressOf('GET /api/v1/apps/:id/metadata.yml', { params: { id: appId } })}
        >
          Download YAML
        </SaveFileButton>
      }
    />
  );
}
