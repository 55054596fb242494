import { Button, Divider, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { languageName } from '../../../ui/languages.ts';
import { Row, Rows } from '../../../ui/rows.tsx';
import { Time } from '../../../ui/time.tsx';
import { showValue } from '../fields/editor.ts';
import { LiftButton } from '../fields/lock-buttons.tsx';
import { NewLanguageForm, type NewLanguageProps } from '../fields/new-language-form.tsx';
import { allEpisodeSpecs, mediaLabels } from '../fields/specs.ts';
import type { Lock } from '../work.ts';

interface LockRowsProps {
  workId: number;
  locks: Lock[];
}

/** Locks that no form shows, so that each can still be seen and lifted. */
export function LockRows({ workId, locks }: LockRowsProps) {
  return (
    <Rows>
      {locks.map(({ value, lockedAt, ...address }) => {
        const { field, language } = address;
        const spec = allEpisodeSpecs[field];
        const label = spec?.label ?? mediaLabels.image;
        const name = language ? `${label} in ${languageName(language)}` : label;
        return (
          <Row
            key={JSON.stringify(address)}
            title={
              <Text inherit lineClamp={2}>
                {name}
                {spec && <>: {showValue(spec, value)}</>}
              </Text>
            }
            detail={
              <>
                Locked <Time at={lockedAt} />
              </>
            }
            actions={
              <LiftButton workId={workId} address={address} name={`“${name}”`}>
                Its value goes with it.
              </LiftButton>
            }
          />
        );
      })}
    </Rows>
  );
}

/** Stands around a season's or an episode's form, with its locks for one language and a way to add some. */
export function WithLanguages(props: LockRowsProps & NewLanguageProps & { children: ReactNode }) {
  const { locks, children, ...form } = props;
  const [isAdding, setIsAdding] = useState(false);
  if (isAdding) return <NewLanguageForm {...form} />;
  const translated = locks.filter(({ language }) => language);
  return (
    <>
      {children}
      <Divider my="md" />
      {translated.length > 0 && <LockRows workId={form.workId} locks={translated} />}
      <Button variant="subtle" size="xs" onClick={() => setIsAdding(true)}>
        Name it in another language
      </Button>
    </>
  );
}
