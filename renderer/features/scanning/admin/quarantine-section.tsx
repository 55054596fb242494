import { Badge, Code } from '@mantine/core';
import { IconShieldCheck } from '@tabler/icons-react';
import type { Item } from '../../../app/api/contract.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { DeleteButton } from '../../../ui/delete-button.tsx';
import { Empty } from '../../../ui/empty.tsx';
import { Facts } from '../../../ui/facts.tsx';
import { formatBytes } from '../../../ui/format.ts';
import { Listed } from '../../../ui/listed.tsx';
import { Row, Rows } from '../../../ui/rows.tsx';
import { Section } from '../../../ui/section.tsx';
import { Time } from '../../../ui/time.tsx';

export function QuarantineSection() {
  // The server keeps no more than this.
  const files = useRead('GET /api/v1/admin/scanning/quarantine', { query: { limit: 50 } });
  return (
    <Section
      title="Quarantine"
      description="The last 50 APKs that were refused as infected. Nobody can download them."
    >
      <Listed read={files} empty={<Empty icon={IconShieldCheck} title="The quarantine is empty" />}>
        {(items) => (
          <Rows>
            {items.map((file) => (
              <QuarantinedRow key={file.id} file={file} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function QuarantinedRow({ file }: { file: Item<'GET /api/v1/admin/scanning/quarantine'> }) {
  const remove = useChange('DELETE /api/v1/admin/scanning/quarantine/:id');
  const name = `${file.package_name} (version code ${file.version_code})`;
  return (
    <Row
      title={name}
      badges={<Badge color="red">Infected</Badge>}
      detail={
        <>
          <Time at={file.created_at} />, from {file.uploaded_by} · {formatBytes(file.size)}
        </>
      }
      actions={
        <DeleteButton
          label="Delete"
          title={`Delete ${name}?`}
          onConfirm={() => remove.run({ params: { id: file.id } })}
        >
          The file is deleted for good. The audit trail keeps the finding.
        </DeleteButton>
      }
    >
      <Facts facts={{ Found: file.signatures.join(', '), 'SHA-256': <Code>{file.sha256}</Code> }} />
    </Row>
  );
}
