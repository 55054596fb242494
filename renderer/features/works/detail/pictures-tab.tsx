import { Center, SimpleGrid } from '@mantine/core';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Hint } from '../../../ui/hint.tsx';
import { Poster } from '../../../ui/poster.tsx';
import { Section } from '../../../ui/section.tsx';
import { type Field, Origin } from '../fields/field-row.tsx';
import { MediaForm } from '../fields/media-form.tsx';
import { type MediaField, mediaLabels } from '../fields/specs.ts';
import type { Work } from '../work.ts';
import { fieldOf } from './field-rows.tsx';

const names = ['poster', 'background', 'banner', 'logo', 'theme'] as const;

export function PicturesTab({ work }: { work: Work }) {
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
      {names.map((name) => {
        const field = fieldOf(work, name);
        return field && <MediaSection key={name} workId={work.id} name={name} field={field} />;
      })}
    </SimpleGrid>
  );
}

function MediaSection({ workId, name, field }: { workId: number; name: MediaField; field: Field }) {
  const label = mediaLabels[name];
  return (
    <Section
      title={label}
      actions={
        <>
          <Origin field={field} />
          <DialogButton
            label="Change"
            title={`Change the ${label.toLowerCase()}`}
            variant="default"
            size="xs"
          >
            {(close) => (
              <MediaForm
                workId={workId}
                address={{ field: name }}
                current={field.value}
                isLocked={field.isLocked}
                onDone={close}
              />
            )}
          </DialogButton>
        </>
      }
    >
      <Preview name={name} url={field.preview} />
    </Section>
  );
}

function Preview({ name, url }: { name: MediaField; url?: string }) {
  if (!url) return <Hint>None.</Hint>;
  if (name === 'theme') {
    return (
      <audio aria-label="Theme music" controls preload="none" src={url} style={{ width: '100%' }} />
    );
  }
  if (name !== 'poster') return <Poster url={url} landscape />;
  return (
    <Center>
      <Poster url={url} width={160} />
    </Center>
  );
}
