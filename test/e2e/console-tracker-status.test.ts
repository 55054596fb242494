import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import {
  button,
  describeInBrowser,
  fill,
  flawsOf,
  gone,
  heading,
  lanEnv,
  link,
  navigate,
  PHONE,
  row,
  section,
  see,
  settle,
  tab,
  visit,
} from '../support/browser.ts';
import { ok } from '../support/client.ts';
import { addTorrent, announce, at, startSwarm, startTracker } from '../support/tracker.ts';

describeInBrowser('running the tracker from the console', () => {
  test('follows announces as they come, lists the peers, and saves an address @thorough', async () => {
    const homeport = await startSwarm({ env: lanEnv });
    const page = await visit(homeport, '/admin/tracker', { as: 'admin', viewport: PHONE });
    await see(row(page, 'HTTP').first(), '0 accepted');
    await announce(at(homeport.maya, '192.168.1.30'), homeport.hash, { event: 'started' });
    await see(page, '1 accepted · 0 refused');
    expect(await flawsOf(page)).toEqual([]);

    await tab(page, 'Peers').click();
    await see(page.getByRole('row', { name: 'Tide' }), 'maya · qBittorrent · 192.168.1.30:6881');
    expect(await flawsOf(page)).toEqual([]);

    await tab(page, 'Settings').click();
    await fill(page, { 'LAN address of this machine': '192.168.1.20' });
    await button(section(page, 'Peer addresses'), 'Save').click();
    await see(page, 'Saved.');
    await tab(page, 'Status').click();
    await see(section(page, 'Addresses given out'), '192.168.1.20');
  });

  test('Home tells of a taken port, a waiting torrent and unsaved announces @thorough', async () => {
    const rival = createSocket('udp4').bind(0, '127.0.0.1');
    onTestFinished(() => void rival.close());
    await once(rival, 'listening');
    const { port } = rival.address();
    const homeport = await startSwarm({
      env: { ...lanEnv, TRACKER_UDP_BIND: `127.0.0.1:${port}` },
    });
    await addTorrent(homeport.maya, 'Ebb');
    const report = { target_type: 'torrent', target_id: homeport.hash, reason: 'No sound' };
    await ok(homeport.noor.post('/api/reports', report));

    const page = await visit(homeport, '/admin', { as: 'admin' });
    await see(page, `cannot use UDP port ${port}: another program has it`);
    await see(section(page, 'Waiting for review'), '1 torrent is waiting for a moderator.');
    expect(await link(row(page, '1 report is waiting'), 'Review').getAttribute('href')).toBe(
      '/mod/reports',
    );
    expect(await section(page, 'Tracker').locator('dd').allInnerTexts()).toEqual(['1', '0']);
    expect(await flawsOf(page)).toEqual([]);

    const { db } = homeport.ctx;
    await sql`create trigger refuse before insert on peers
      begin select raise(abort, 'The disk refuses.'); end`.execute(db);
    await announce(homeport.maya, homeport.hash, { event: 'started' });
    await see(page, 'Announces cannot be saved.');
    await link(page, 'Status').click();
    await see(row(page, 'Saving'), 'Failing');
    await sql`drop trigger refuse`.execute(db);
    await see(row(page, 'Saving'), 'Up to date');
  });

  test("shows each of the tracker's settings, and each limit, on exactly one page", async () => {
    const homeport = await startTracker({ env: lanEnv });
    const page = await visit(homeport, '/admin', { as: 'admin' });
    const shown = [];
    for (const path of [
      'settings',
      'settings?tab=connections',
      'settings?tab=limits',
      'settings?tab=upkeep',
      'tracker?tab=settings',
      'tracker/torznab?tab=settings',
      'tracker/appearance',
      'tracker/appearance?tab=front',
      'metrics',
      '../mod/hit-and-runs?tab=settings',
      '../mod/flags?tab=settings',
    ]) {
      await page.goto(`/admin/${path}`);
      await button(page, 'Save').first().waitFor();
      await settle(page);
      expect(await section(page, 'Other').count()).toBe(0);
      const inputs = page.locator('[data-path]:visible');
      shown.push(...(await inputs.evaluateAll((all) => all.map(({ dataset }) => dataset.path))));
    }

    const isWanted = (key) => /^(tracker|torznab|limits|hnr|antiCheat|metrics)\./.test(key);
    const keys = Object.keys(await ok(homeport.admin.get('/api/admin/settings')));
    expect(shown.filter(isWanted).sort()).toEqual(keys.filter(isWanted).sort());
  });

  test('folds its admin pages in the navigation, and leaves only its switch while off @thorough', async () => {
    const homeport = await startTracker({ env: lanEnv });
    const page = await visit(homeport, '/admin', { as: 'admin' });
    await navigate(page, 'Tracker admin', 'Tags');
    await heading(page, 'Tags').waitFor();
    await navigate(page, 'Administration', 'Settings');
    await gone(link(page, 'Tags'));

    async function setSwitch(isOn) {
      await page.getByRole('switch', { name: /^Torrent tracker/ }).setChecked(isOn);
      await button(section(page, 'Tracker'), 'Save').click();
    }
    await setSwitch(false);
    await gone(button(page, 'Tracker admin'));
    await link(page, 'Home').click();
    await row(page, 'App index').waitFor();
    expect(await page.getByText(/tracker|torrent|announces/i).count()).toBe(0);

    await page.goto('/admin/tracker');
    await link(page, 'Open the settings').click();
    await setSwitch(true);
    await button(page, 'Tracker admin').waitFor();
  });
});
