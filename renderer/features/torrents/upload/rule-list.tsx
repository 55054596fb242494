import { Code, List, Stack, Title } from '@mantine/core';
import { IconCheck, IconPoint, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { count, formatBytes } from '../../../ui/format.ts';
import { Hint } from '../../../ui/hint.tsx';
import type { Draft } from '../torrent-fields.tsx';
import type { Breach, UploadRules } from './upload.ts';

type Candidate = Draft & { size: number; titleBreaches?: Breach[] };

interface Rule {
  text: ReactNode;
  /** Undefined while there is nothing to judge. */
  isMet?: boolean;
}

function* titleRules(rules: UploadRules, candidate?: Candidate): Generator<Rule> {
  const breaches = candidate?.titleBreaches;
  const passes = (rule: string) => breaches?.every(({ code }) => code !== `upload.rules.${rule}`);
  const patterns = rules.titlePatternEnforced ? rules.categoryPatterns : [];
  const own = patterns.find(({ categoryId }) => String(categoryId) === candidate?.categoryId);
  if (own) {
    const pattern = <Code style={{ overflowWrap: 'anywhere' }}>{own.pattern}</Code>;
    yield { text: <>The title matches {pattern}</>, isMet: passes('title_pattern') };
  } else if (patterns.length > 0 && !candidate?.categoryId) {
    yield { text: 'The title matches its category’s pattern, where that has one.' };
  }
  if (rules.titleBlocklist !== null) {
    yield { text: 'The title has no word that is barred here.', isMet: passes('title_blocklist') };
  }
}

function* otherRules(rules: UploadRules, candidate?: Candidate): Generator<Rule> {
  const has = (field: 'description' | 'filmdbid' | 'nfo', length = 1) =>
    candidate && Array.from(candidate[field].trim()).length >= length;
  if (rules.descriptionRequired) {
    const length = Math.max(1, rules.descriptionMinLength);
    const extent = length > 1 ? ` of at least ${count(length, 'character')}` : '';
    yield { text: `It has a description${extent}.`, isMet: has('description', length) };
  }
  if (rules.filmdbIdRequired) yield { text: 'It has a TMDB id.', isMet: has('filmdbid') };
  if (rules.nfoRequired) yield { text: 'It has an NFO.', isMet: has('nfo') };
  if (rules.maxTorrentSize !== null) {
    yield {
      text: `Its content is ${formatBytes(rules.maxTorrentSize)} at most.`,
      isMet: candidate && candidate.size <= rules.maxTorrentSize,
    };
  }
}

function markOf(isMet?: boolean) {
  if (isMet === undefined) return <IconPoint size={16} />;
  const [Icon, label, color] = isMet ? [IconCheck, 'Met', 'green'] : [IconX, 'Not met', 'red'];
  return (
    <Icon size={16} role="img" aria-label={label} color={`var(--mantine-color-${color}-text)`} />
  );
}

/** What an upload must meet here, and with a `candidate`, how far that one does. */
export function RuleList({ rules, candidate }: { rules: UploadRules; candidate?: Candidate }) {
  const inForce = [...titleRules(rules, candidate), ...otherRules(rules, candidate)];
  if (inForce.length === 0) return null;
  if (rules.bypassed) {
    return <Hint>As one of the staff, you are exempt from the upload rules.</Hint>;
  }
  return (
    <Stack gap={6}>
      <Title order={candidate ? 3 : 2} size="h3">
        Rules for an upload
      </Title>
      <List size="sm" spacing={4} center p={0}>
        {inForce.map(({ text, isMet }, index) => (
          <List.Item key={index} icon={markOf(isMet)} lh="sm">
            {text}
          </List.Item>
        ))}
      </List>
    </Stack>
  );
}
