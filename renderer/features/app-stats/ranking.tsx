import { Anchor, Group, Progress, Stack, Text } from '@mantine/core';
import { Link } from 'react-router';
import { formatNumber } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { Section } from '../../ui/section.tsx';

interface RankingProps {
  title: string;
  whenEmpty: string;
  /** The largest first. */
  entries: { name: string; to: string; amount: number }[];
}

export function Ranking({ title, whenEmpty, entries }: RankingProps) {
  const most = entries[0]?.amount ?? 1;
  return (
    <Section title={title}>
      {entries.length === 0 && <Hint>{whenEmpty}</Hint>}
      {entries.map(({ name, to, amount }) => (
        <Stack key={to} gap={4}>
          <Group justify="space-between" wrap="nowrap">
            <Anchor component={Link} to={to} fz="sm" truncate>
              {name}
            </Anchor>
            <Text size="sm">{formatNumber(amount)}</Text>
          </Group>
          <Progress aria-hidden size="sm" color="harbor.5" value={(100 * amount) / most} />
        </Stack>
      ))}
    </Section>
  );
}
