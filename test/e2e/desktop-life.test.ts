import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { button, saveForm, section, see } from '../support/browser.ts';
import { Client, outcome } from '../support/client.ts';
import {
  consoleAt,
  desktopNeeds,
  launchDesktop,
  machineOn,
  unattended,
} from '../support/desktop.ts';
import { describeNeeding } from '../support/needs.ts';
import { patiently } from '../support/processes.ts';
import { suiteDisplay } from '../support/virtual-display.ts';

describeNeeding(desktopNeeds, 'life on a desktop', () => {
  const display = suiteDisplay();

  test('the menu pauses and copies, and the settings reach the system @thorough', async () => {
    const env = machineOn(display, unattended);
    const { app, page, choose, menu } = await launchDesktop(env);
    const url = await consoleAt(page, '/admin');
    const asPhone = () => outcome(new Client(url).get('/fdroid/repo/entry.jar'));
    await expect.poll(menu, patiently).toContain('Tracker: on');
    await choose('Copy repository address');
    const copied = () => app.evaluate(({ clipboard }) => clipboard.readText());
    await expect.poll(copied, patiently).toBe(`${url}/apprepo/repo`);

    await see(page, 'is serving.');
    await choose('Pause serving');
    await see(page, 'Homeport is paused');
    expect(await menu()).toContain('Tracker: paused');
    expect(await asPhone()).toBe('503 serving_paused');
    await button(page, 'Resume serving').click();
    await expect.poll(menu, patiently).toContain('Pause serving');
    expect(await asPhone()).toBe('200');

    const autostart = join(env.HOME, '.config/autostart');
    const entries = () => (existsSync(autostart) ? readdirSync(autostart) : []);
    const isKeptAwake = () =>
      app.evaluate(({ powerSaveBlocker }) =>
        [0, 1, 2].some((id) => powerSaveBlocker.isStarted(id)),
      );
    await page.goto(`${url}/admin/system`);
    const settings = section(page, 'Desktop app');
    async function turnBoth(isOn) {
      for (const name of [/^Start at login/, /^Keep this computer awake/]) {
        await settings.getByRole('switch', { name }).setChecked(isOn);
      }
      await saveForm(settings);
      await expect.poll(isKeptAwake, patiently).toBe(isOn);
      expect(entries()).toHaveLength(Number(isOn));
    }
    await turnBoth(true);
    expect(readFileSync(join(autostart, entries()[0]), 'utf8')).toContain(
      `"--hidden" "--data-dir=${env.HOMEPORT_DATA_DIR}"`,
    );
    await turnBoth(false);

    await app.evaluate(({ powerMonitor }) =>
      ['suspend', 'resume'].map((name) => powerMonitor.emit(name)),
    );
    const log = () => readFileSync(join(env.HOMEPORT_DATA_DIR, 'logs/homeport.log'), 'utf8');
    await expect.poll(log, patiently).toContain('"woke"');
  });
});
