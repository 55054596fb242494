import { Anchor, Badge, Button, Checkbox, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { Link } from 'react-router';
import type { Item } from '../../app/api/contract.ts';
import { count, formatNumber, humanize } from '../../ui/format.ts';
import { languageName } from '../../ui/languages.ts';
import { Note } from '../../ui/note.tsx';
import { Row } from '../../ui/rows.tsx';
import { allEpisodeSpecs, mediaLabels, workSpecs } from '../works/fields/specs.ts';
import { catalogueEntryPath } from '../works/work.ts';
import classes from './outcome-row.module.css';

type Outcome = Item<'GET /api/v1/admin/locks/imports/:id'>;
type Change = Outcome['changes'][number];

const SHOWN_AT_FIRST = 6;

const specs: Partial<Record<string, { label: string }>> = { ...allEpisodeSpecs, ...workSpecs };
const mediaNames: Partial<Record<string, string>> = mediaLabels;

function labelOf({ part, field, language }: Change): string {
  const label = mediaNames[field] ?? specs[field]?.label ?? humanize(field);
  return [part, label, language && languageName(language)].filter(Boolean).join(' · ');
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(', ');
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  if (value === null || value === undefined) return 'Empty';
  const { name, title } = value as { name?: string; title?: string };
  return name ?? title ?? '';
}

function ChangeLine({ change }: { change: Change }) {
  const [from, to] = [textOf(change.from), textOf(change.to)];
  return (
    <div className={classes.change}>
      <dt>{labelOf(change)}</dt>
      <dd>
        {change.from !== null && from !== to && (
          <>
            <del>{from}</del> →{' '}
          </>
        )}
        <ins>{to}</ins> {change.replacesLock && <Badge color="yellow">Replaces a lock</Badge>}
      </dd>
    </div>
  );
}

interface OutcomeRowProps {
  outcome: Outcome;
  /** Given while works can still be left out. */
  skipped?: Set<number>;
}

export function OutcomeRow({ outcome, skipped }: OutcomeRowProps) {
  const { id, title, workId, isNew, newEpisodes, changes, faults } = outcome;
  const [isWhole, setIsWhole] = useState(false);
  const limit = isWhole ? undefined : SHOWN_AT_FIRST;
  const hidden = isWhole
    ? 0
    : Math.max(changes.length - SHOWN_AT_FIRST, 0) + Math.max(faults.length - SHOWN_AT_FIRST, 0);
  const isSkipped = skipped?.has(id) ?? false;
  const summary = [
    changes.length > 0 && count(changes.length, 'lock'),
    newEpisodes > 0 && count(newEpisodes, 'new episode'),
  ].filter(Boolean);

  return (
    <Row
      picture={
        skipped && (
          <Checkbox
            aria-label={`Import ${title}`}
            disabled={!isNew && summary.length === 0}
            checked={!isSkipped && (isNew || summary.length > 0)}
            onChange={() => skipped.delete(id) || skipped.add(id)}
          />
        )
      }
      title={
        workId ? (
          <Anchor component={Link} to={catalogueEntryPath(workId)}>
            {title}
          </Anchor>
        ) : (
          title
        )
      }
      badges={isNew && <Badge>New, made by hand</Badge>}
      detail={isSkipped ? 'Left out' : summary.join(', ')}
    >
      {faults.length > 0 && (
        <Stack mt="xs" style={{ overflowWrap: 'anywhere' }}>
          <Note warning>
            {faults.slice(0, limit).map(({ where, message }, index) => (
              <Text key={index} size="sm">
                {where !== title && <b>{where}: </b>}
                {message}
              </Text>
            ))}
          </Note>
        </Stack>
      )}
      {changes.length > 0 && !isSkipped && (
        <dl className={classes.changes}>
          {changes.slice(0, limit).map((change, index) => (
            <ChangeLine key={index} change={change} />
          ))}
        </dl>
      )}
      {hidden > 0 && !isSkipped && (
        <Button variant="subtle" size="compact-sm" mt="xs" onClick={() => setIsWhole(true)}>
          Show {formatNumber(hidden)} more
        </Button>
      )}
    </Row>
  );
}
