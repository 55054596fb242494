import { Box, type BoxProps } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconCheck } from '@tabler/icons-react';
import { count, formatNumber } from '../../ui/format.ts';
import classes from './swarm-counts.module.css';
import type { Torrent } from './torrent.ts';

interface SwarmCountsProps extends Pick<BoxProps, 'visibleFrom' | 'hiddenFrom' | 'mr'> {
  of: Pick<Torrent, 'seeders' | 'leechers' | 'snatches'>;
}

export function SwarmCounts({ of: { seeders, leechers, snatches }, ...box }: SwarmCountsProps) {
  const counts = [
    { Icon: IconArrowUp, amount: seeders, noun: 'seeder', isAlive: seeders > 0 },
    { Icon: IconArrowDown, amount: leechers, noun: 'leecher' },
    { Icon: IconCheck, amount: snatches, noun: 'finished download' },
  ];
  return (
    <Box component="span" className={classes.counts} {...box}>
      {counts.map(({ Icon, amount, noun, isAlive }) => (
        <span
          key={noun}
          role="img"
          title={count(amount, noun)}
          data-alive={isAlive ? '' : undefined}
        >
          <Icon size={14} />
          {formatNumber(amount)}
        </span>
      ))}
    </Box>
  );
}
