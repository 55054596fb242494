import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../server/platform/units.shared.ts';
import { BACKUP, backUp, PASSPHRASE } from '../support/backups.ts';
import { ok } from '../support/client.ts';
import { pointsOf, startCommunity } from '../support/community.ts';
import { fetchEntry, upload, versionsSeenBy } from '../support/repository.ts';
import { scratchFolder } from '../support/scratch.ts';
import { announce } from '../support/tracker.ts';

test.each([
  ['jumps a year ahead, and back', [365 * DAY_MS, -365 * DAY_MS]],
  ['jumps a year back, and ahead', [-365 * DAY_MS, 365 * DAY_MS]],
  ['skips a night', [10 * HOUR_MS]],
])(
  'when the clock %s, no backup goes, nobody is penalised, and phones get updates',
  async (_how, jumps) => {
    const homeport = await startCommunity();
    const { admin, anonymous, maya, noor, hash, snatch, seed, configure, runJobs, give } = homeport;
    await configure({ 'hnr.enabled': true, 'hnr.graceHours': 8 });
    await give(noor, 5);
    await announce(maya, hash);
    await snatch(noor);
    await ok(upload(admin));
    const backup = await backUp(homeport);
    // Only scheduled backups are ever deleted unasked.
    const folder = scratchFolder();
    await ok(admin.put(`${BACKUP}/schedule`, { folder, passphrase: PASSPHRASE }));
    await runJobs();
    const scheduled = readdirSync(folder);
    expect(scheduled).toContainEqual(expect.stringMatching(/\.enc$/));

    let { timestamp } = await fetchEntry(anonymous);
    for (const [index, jump] of jumps.entries()) {
      await runJobs(jump);
      await runJobs(MINUTE_MS);
      await ok(upload(admin, { versionCode: index + 2 }));
      await runJobs(MINUTE_MS);
      expect(await versionsSeenBy(anonymous)).toHaveLength(index + 2);
      const entry = await fetchEntry(anonymous);
      expect(entry.timestamp).toBeGreaterThan(timestamp);
      ({ timestamp } = entry);

      // The jump itself earns nothing, and the hour after it its three points.
      await seed(maya, 60, { uploaded: 500_000 * (index + 1) });
      expect(await pointsOf(maya)).toBe(3 * (index + 1));
    }
    expect(
      (await admin.get(`${BACKUP}/jobs/${backup.id}/download`)).bytes.equals(backup.bytes),
    ).toBe(true);
    expect(readdirSync(folder)).toEqual(expect.arrayContaining(scheduled));
    expect(await ok(admin.get('/api/mod/dashboard'))).toMatchObject({
      hnrViolations: 0,
      unreviewedFlags: 0,
    });
    expect(await pointsOf(noor)).toBe(5);
  },
);
