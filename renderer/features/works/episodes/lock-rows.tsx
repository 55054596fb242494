import { Box, Divider, Text } from '@mantine/core';
import { languageName } from '../../../ui/languages.ts';
import { Row, Rows } from '../../../ui/rows.tsx';
import { Time } from '../../../ui/time.tsx';
import { showValue } from '../fields/editor.ts';
import { LiftButton } from '../fields/lock-buttons.tsx';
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

/** A season's or an episode's locks for one language, which come by import or through the API. */
export function LanguageLocks({ workId, locks }: LockRowsProps) {
  const translated = locks.filter(({ language }) => language);
  if (translated.length === 0) return null;
  return (
    <Box mb="md">
      <LockRows workId={workId} locks={translated} />
      <Divider mt="md" />
    </Box>
  );
}
