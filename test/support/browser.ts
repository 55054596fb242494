import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { PASSWORD, startSetUp } from './homeport.ts';
import { describeNeeding, findProgram, program } from './needs.ts';
import { signIn } from './passwords.ts';

/** Leads to loopback, but is no secure context, so pages lack what they lack on a LAN. */
const LAN_HOST = 'homeport.test';
export const PHONE = { width: 375, height: 740 };

const STEP_TIMEOUT_MS = 30_000;

const axeFile = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

// The headless shell is the same engine without the browser's own windows, and so is cheaper.
const CHROMIUM = findProgram('chromium-headless-shell') ? 'chromium-headless-shell' : 'chromium';

let browser;

/** A suite that drives the built console in the system's Chromium. */
export function describeInBrowser(title, suite) {
  describeNeeding([program(CHROMIUM)], title, () => {
    beforeAll(async () => {
      browser = await chromium.launch({
        executablePath: findProgram(CHROMIUM),
        args: [
          '--disable-gpu',
          '--disable-quic',
          // A page lives for seconds, so optimising pays only in its hottest loops, such as scrypt's.
          '--js-flags=--no-maglev --invocation-count-for-turbofan=100000',
          '--no-proxy-server',
          `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
        ],
      });
    });
    afterAll(() => browser.close());
    suite();
  });
}

export const lanEnv = { APP_ALLOWED_HOSTS: LAN_HOST, RATE_LIMITS: 'off' };

/** A Homeport that is set up, and answers to `LAN_HOST`. */
export const startForBrowser = (env = {}) => startSetUp({ env: { ...lanEnv, ...env } });

/**
 * A page in a browser of its own, signed in `as` an account or as nobody. The test fails if the page
 * logs an error or asks another host for anything. Chromium logs each refused request as an error,
 * so a test that causes some names them in `expectedErrors`, and one that leaves in `otherOrigins`.
 */
export async function visit(
  homeport,
  path,
  { as, password = PASSWORD, host = LAN_HOST, expectedErrors, otherOrigins = [], ...options } = {},
) {
  const baseURL = homeport.url.replace('127.0.0.1', host);
  const context = await browser.newContext({
    baseURL,
    locale: 'en-GB',
    reducedMotion: 'reduce',
    ...options,
  });
  context.setDefaultTimeout(STEP_TIMEOUT_MS);
  if (as) {
    const { headers } = await signIn(homeport.anonymous, as, password);
    const [name, value] = headers.cookie.split('=');
    await context.addCookies([{ name, value, url: baseURL }]);
  }

  const faults = [];
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('console', (message) => {
    if (message.type() !== 'error' || expectedErrors?.test(message.text())) return;
    // Every restart and ended session cuts the bell's stream.
    if (message.location().url.endsWith('/notifications/stream')) return;
    faults.push(`${message.text()} at ${message.location().url}`);
  });
  context.on('request', (request) => {
    if (![baseURL, ...otherOrigins].includes(new URL(request.url()).origin)) {
      faults.push(`A request to ${request.url()}`);
    }
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });

  const page = await context.newPage();
  await page.goto(path);
  return page;
}

/** The address and body of each API call from now on. Only an intercepted request shows its body. */
export async function recordCalls(page) {
  const calls = [];
  await page.route('**/api/**', (route, request) => {
    calls.push(`${request.url()} ${request.postData()}`);
    return route.continue();
  });
  return calls;
}

/** Waits until the page has its heading, and nothing on it is loading or moving. */
export async function settle(page) {
  await page.locator('h1').first().waitFor();
  await page.waitForFunction(
    () =>
      // What is in a hidden tab does not load until the tab is opened.
      !document
        .querySelectorAll('[aria-label="Loading"], [aria-label="Checking"]')
        .values()
        .some((spinner) => spinner.checkVisibility()) &&
      document.getAnimations().every((animation) => animation.playState !== 'running'),
  );
}

/** What is wrong with the page as it stands: axe-core's serious findings, and sideways scrolling. */
export async function flawsOf(page) {
  await settle(page);
  if (await page.evaluate(() => !window.axe)) await page.evaluate(readFileSync(axeFile, 'utf8'));
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    const { scrollWidth, clientWidth } = document.documentElement;
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))
      .concat(scrollWidth > clientWidth ? `The page is ${scrollWidth} pixels wide.` : []);
  });
}

export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const link = (within, name) => within.getByRole('link', { name, exact: true });
export const heading = (within, name) => within.getByRole('heading', { name, exact: true });
export const section = (within, name) => within.getByRole('region', { name, exact: true });
export const field = (within, label) =>
  within.getByLabel(label, { exact: true }).filter({ visible: true });
export const row = (within, text) => within.getByRole('listitem').filter({ hasText: text });
export const tab = (page, name) => page.getByRole('tab', { name, exact: true });
export const radio = (within, text) => within.getByRole('radio').filter({ hasText: text });
export const dialog = (page) => page.getByRole('dialog');

/** Resolves once the text is in view, and rejects if it never comes. */
export const see = (within, text) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();
export const gone = (locator) => locator.waitFor({ state: 'hidden' });
export const focused = (locator) => locator.and(locator.page().locator(':focus')).waitFor();

/** Goes to a page by the navigation, through the folds that are named before it. */
export async function navigate(page, ...labels) {
  const menu = page.getByRole('navigation').first();
  for (const label of labels.slice(0, -1)) {
    const fold = button(menu, label);
    if ((await fold.getAttribute('aria-expanded')) === 'false') await fold.click();
  }
  await link(menu, labels.at(-1)).click();
}

/** Types each value into the field that has its name as its label. */
export async function fill(within, values) {
  for (const [label, value] of Object.entries(values)) await field(within, label).fill(value);
}

/** The value beside a copy button. */
export const shownValue = (within, label) =>
  within.getByRole('group', { name: label, exact: true }).locator('code').innerText();

/** Presses the open dialog's button, and waits until the dialog has closed. */
export async function submitDialog(page, name) {
  await button(dialog(page), name).click();
  await gone(dialog(page));
}

/** Saves a form, and waits until nothing in it is left unsaved. */
export async function saveForm(within, name = 'Save') {
  const save = button(within, name);
  await save.click();
  await save.and(save.page().locator(':disabled:not([data-loading])')).waitFor();
}

/** A file as the system's dialog would hand it over. */
export const file = (name, buffer) => ({ name, mimeType: 'application/octet-stream', buffer });

/** Presses `opener`, and picks the files in the system's dialog that it opens. */
export async function choose(opener, ...files) {
  const [chooser] = await Promise.all([opener.page().waitForEvent('filechooser'), opener.click()]);
  await chooser.setFiles(files);
}

export const dropZone = (within) => within.getByRole('button', { name: /^Drop .* here/ });

/** Drags the files onto the upload zone, and lets go. */
export async function drop(within, ...files) {
  const zone = dropZone(within);
  const dataTransfer = await zone.evaluateHandle(
    (_zone, encoded) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of encoded) {
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        transfer.items.add(new File([bytes], name));
      }
      return transfer;
    },
    files.map(({ name, buffer }) => [name, buffer.toString('base64')]),
  );
  for (const type of ['dragenter', 'drop']) await zone.dispatchEvent(type, { dataTransfer });
}

/** Presses a link, and gives the bytes of the download that it starts. */
export async function downloadFrom(opener) {
  const [download] = await Promise.all([opener.page().waitForEvent('download'), opener.click()]);
  return buffer(await download.createReadStream());
}

/** Goes through the wizard's steps up to the signing key, as the account `erik`. */
export async function beginWizard(page) {
  await fill(page, { Username: 'erik', Password: PASSWORD, 'Repeat the password': PASSWORD });
  await button(page, 'Continue').click();
  await heading(page, 'Who can reach Homeport?').waitFor();
  await button(page, 'Continue').click();
  await heading(page, 'Choose the repository’s key').waitFor();
}

/** Goes on from the signing key to the question of backups, taking what the wizard preselects. */
export async function continueToBackups(page) {
  await button(page, 'Continue').click();
  await heading(page, 'Do you want a torrent tracker?').waitFor();
  await button(page, 'Continue').click();
  await heading(page, 'Do you want a metadata server?').waitFor();
  await button(page, 'Continue').click();
  await heading(page, 'Do you want scheduled backups?').waitFor();
}

/** Goes on from the signing key to the last screen, without scheduling backups. */
export async function continueWizard(page) {
  await continueToBackups(page);
  await radio(page, 'Not now').click();
  await button(page, 'Continue').click();
  await heading(page, 'Ready to go').waitFor();
}
