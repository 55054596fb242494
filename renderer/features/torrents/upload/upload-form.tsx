import type { ReactNode } from 'react';
import { useChange } from '../../../app/api/use-change.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { Breakable } from '../../../ui/breakable.tsx';
import { Facts } from '../../../ui/facts.tsx';
import { Form } from '../../../ui/form.tsx';
import { count, formatBytes } from '../../../ui/format.ts';
import { Loaded } from '../../../ui/loaded.tsx';
import { flatten } from '../category-tree.ts';
import { blankDraft, TorrentFields, useTorrentForm } from '../torrent-fields.tsx';
import { RuleList } from './rule-list.tsx';
import { suggestCategory } from './suggest-category.ts';
import type { Inspection, UploadResult } from './upload.ts';
import { useTitleBreaches } from './use-title-breaches.ts';

interface UploadFormProps {
  file: File;
  inspection: Inspection;
  skipButton: ReactNode;
  onUploaded: (result: UploadResult) => void;
}

export function UploadForm(props: UploadFormProps) {
  const categories = useRead('GET /api/categories');
  return (
    <Loaded read={categories}>
      {({ items }) => (
        <Details {...props} suggestedId={suggestCategory(props.inspection, flatten(items))?.id} />
      )}
    </Loaded>
  );
}

function Details(props: UploadFormProps & { suggestedId?: number }) {
  const { file, inspection, skipButton, onUploaded, suggestedId = '' } = props;
  const { title, name, size, fileCount } = inspection;
  const form = useTorrentForm({ ...blankDraft, title, categoryId: String(suggestedId) });
  const upload = useChange('POST /api/torrents', { form, reread: 'later' });
  const rules = useRead('GET /api/upload-rules');
  const titleBreaches = useTitleBreaches(form.values, rules.data);

  return (
    <Form
      form={form}
      onSubmit={(fields) => upload.run({ file, fields }).then(onUploaded)}
      submitLabel="Upload"
      otherActions={skipButton}
    >
      <Facts
        facts={{
          Name: <Breakable>{name}</Breakable>,
          Content: `${formatBytes(size)} in ${count(fileCount, 'file')}`,
        }}
      />
      <TorrentFields form={form} />
      <Loaded read={rules}>
        {(inForce) => (
          <RuleList rules={inForce} candidate={{ ...form.values, size, titleBreaches }} />
        )}
      </Loaded>
    </Form>
  );
}
