import { Text } from '@mantine/core';
import { IconPencil, IconPlus } from '@tabler/icons-react';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { languageName } from '../../../ui/languages.ts';
import { Row, Rows } from '../../../ui/rows.tsx';
import { Section } from '../../../ui/section.tsx';
import { LockedBadge } from '../fields/lock-buttons.tsx';
import { NewLanguageForm } from '../fields/new-language-form.tsx';
import { PartForm } from '../fields/part-form.tsx';
import { translationSpecs } from '../fields/specs.ts';
import type { Work } from '../work.ts';
import { FieldRows } from './field-rows.tsx';

const purposeOfAlternates = {
  series:
    'These reach Sonarr as scene mappings, so it recognises releases named this way. A title that two series share is mapped to neither.',
  film: 'Radarr recognises releases named this way too.',
};

export function TitlesTab({ work }: { work: Work }) {
  return (
    <>
      {work.kind !== 'collection' && (
        <Section title="Other names" description={purposeOfAlternates[work.kind]}>
          <FieldRows work={work} names={['alternativeTitles']} />
        </Section>
      )}
      <Section
        title="By language"
        description="What a client gets in each language. A lock here wins over one for every language."
        actions={
          <DialogButton label="Add a language" icon={IconPlus} variant="default">
            {(close) => <NewLanguageForm workId={work.id} onDone={close} />}
          </DialogButton>
        }
      >
        <Rows>
          {work.translations.map((translation) => (
            <LanguageRow key={translation.language} work={work} translation={translation} />
          ))}
        </Rows>
      </Section>
    </>
  );
}

function LanguageRow({ work, translation }: { work: Work; translation: Work['translations'][0] }) {
  const { language, title, overview, unlocked } = translation;
  const name = languageName(language);
  const locked = work.locks.filter((lock) => lock.language === language).map(({ field }) => field);
  // Without its own lock, a language falls back on the lock for all of them.
  const forAll = work.locks
    .filter((lock) => !lock.language)
    .map(({ field, value }) => [field, value] as const);
  return (
    <Row
      title={name}
      badges={locked.length > 0 && <LockedBadge>{`Locked: ${locked.join(', ')}`}</LockedBadge>}
      detail={
        <div lang={language} dir="auto">
          <Text inherit c="var(--mantine-color-text)">
            {title}
          </Text>
          <Text inherit lineClamp={2}>
            {overview}
          </Text>
        </div>
      }
      actions={
        <DialogButton label={`Change the texts in ${name}`} icon={IconPencil} iconOnly wide>
          {(close) => (
            <PartForm
              workId={work.id}
              address={{ language }}
              specs={translationSpecs}
              served={translation}
              unlocked={{ ...unlocked, ...Object.fromEntries(forAll) }}
              locks={work.locks}
              onDone={close}
            />
          )}
        </DialogButton>
      }
    />
  );
}
