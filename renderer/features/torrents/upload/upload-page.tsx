import { Button, Group } from '@mantine/core';
import { useState } from 'react';
import { MAX_TORRENT_BYTES } from '../../../../server/tracker/releases/limits.shared.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { Card } from '../../../ui/card.tsx';
import { DropArea } from '../../../ui/drop-area.tsx';
import { Failure } from '../../../ui/failure.tsx';
import { assertWithinLimit } from '../../../ui/file-limit.ts';
import { count, formatBytes } from '../../../ui/format.ts';
import { Loaded, Loading } from '../../../ui/loaded.tsx';
import { Page } from '../../../ui/page.tsx';
import { Section } from '../../../ui/section.tsx';
import { DuplicateNote, Uploaded } from './outcomes.tsx';
import { RuleList } from './rule-list.tsx';
import { UploadForm } from './upload-form.tsx';
import type { Inspection, UploadResult } from './upload.ts';

type Stage =
  | { name: 'reading' }
  | { name: 'unreadable'; error: unknown }
  | { name: 'read'; inspection: Inspection }
  | { name: 'uploaded'; result: UploadResult };

/** Leads through the dropped files one at a time. */
export default function UploadPage() {
  const [[file, ...waiting], setFiles] = useState<File[]>([]);
  const [stage, setStage] = useState<Stage>({ name: 'reading' });
  const inspect = useChange('POST /api/torrents/inspect', { reread: 'never' });

  async function begin(files: File[]) {
    const [first] = files;
    setFiles(files);
    setStage({ name: 'reading' });
    if (!first) return;
    try {
      assertWithinLimit(first, MAX_TORRENT_BYTES);
      setStage({ name: 'read', inspection: await inspect.run({ file: first }) });
    } catch (error) {
      setStage({ name: 'unreadable', error });
    }
  }

  const moveOn = (label: string) => (
    <Button variant="default" onClick={() => void begin(waiting)}>
      {waiting.length > 0 ? 'Go to the next file' : label}
    </Button>
  );
  const deadEnd = <Group justify="flex-end">{moveOn('Choose another file')}</Group>;

  function content(chosen: File) {
    switch (stage.name) {
      case 'reading':
        return <Loading />;
      case 'unreadable':
        return (
          <>
            <Failure error={stage.error} />
            {deadEnd}
          </>
        );
      case 'read':
        return stage.inspection.duplicate ? (
          <>
            <DuplicateNote duplicate={stage.inspection.duplicate} />
            {deadEnd}
          </>
        ) : (
          <UploadForm
            file={chosen}
            inspection={stage.inspection}
            skipButton={moveOn('Choose another file')}
            onUploaded={(result) => setStage({ name: 'uploaded', result })}
          />
        );
      case 'uploaded':
        return <Uploaded result={stage.result} nextButton={moveOn('Upload another')} />;
    }
  }

  return (
    <Page
      title="Upload a torrent"
      description="The file may name any tracker, or none: Homeport puts in its own."
    >
      {file ? (
        <Section
          title={file.name}
          description={
            waiting.length > 0 && `${count(waiting.length, 'more file')} after this one.`
          }
        >
          {content(file)}
        </Section>
      ) : (
        <FileChoice onDrop={(files) => void begin(files)} />
      )}
    </Page>
  );
}

function FileChoice({ onDrop }: { onDrop: (files: File[]) => void }) {
  const rules = useRead('GET /api/upload-rules');
  return (
    <Card>
      <DropArea
        what="torrent files"
        hint={`Up to ${formatBytes(MAX_TORRENT_BYTES)} each. Nothing is kept until you have checked the details.`}
        onDrop={onDrop}
      />
      <Loaded read={rules}>{(inForce) => <RuleList rules={inForce} />}</Loaded>
    </Card>
  );
}
