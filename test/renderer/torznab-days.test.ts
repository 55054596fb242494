import { expect, test } from 'vitest';
import { withQuietDays } from '../../renderer/features/torznab/days.ts';

test('the chart has every day up to today, at least a week and at most a month', () => {
  const nowMs = Date.parse('2031-03-02T23:59:00Z');
  const requestsSince = (day) =>
    withQuietDays([{ day, requests: 5, errors: 1 }], nowMs).map(({ requests }) => requests);

  expect(requestsSince('2031-02-28')).toEqual([0, 0, 0, 0, 5, 0, 0]);
  expect(requestsSince('2031-02-23')).toEqual([5, 0, 0, 0, 0, 0, 0, 0]);
  expect(requestsSince('1999-01-01')).toHaveLength(31);
  // The server's clock may be ahead of the browser's.
  expect(requestsSince('2031-03-03')).toEqual([0, 0, 0, 0, 0, 0, 5]);
});
