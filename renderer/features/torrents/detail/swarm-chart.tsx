import { LineChart } from '@mantine/charts';
import type { Item } from '../../../app/api/contract.ts';
import { ChartFrame } from '../../../ui/chart-frame.tsx';
import { count, formatNumber, formatWeekday } from '../../../ui/format.ts';

const series = [
  { name: 'seeders', label: 'Seeders', color: 'green.7' },
  { name: 'leechers', label: 'Leechers', color: 'harbor.5', strokeDasharray: '4 3' },
];

interface SwarmChartProps {
  days: Item<'GET /api/torrents/:hash/stats-history'>[];
}

export default function SwarmChart({ days }: SwarmChartProps) {
  const data = days.map((peak) => ({ ...peak, day: formatWeekday(peak.day) }));
  const inWords = data.map(
    ({ day, seeders, leechers }) =>
      `${day}: ${count(seeders, 'seeder')}, ${count(leechers, 'leecher')}.`,
  );
  return (
    <ChartFrame inWords={inWords.join(' ')}>
      <LineChart
        h={190}
        data={data}
        dataKey="day"
        series={series}
        curveType="linear"
        withLegend
        valueFormatter={formatNumber}
        xAxisProps={{ interval: 0, padding: { left: 8, right: 8 } }}
        yAxisProps={{ allowDecimals: false, width: 36 }}
        lineChartProps={{ accessibilityLayer: false }}
      />
    </ChartFrame>
  );
}
