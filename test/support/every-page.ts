import { features } from '../../renderer/features/index.ts';
import { button, dialog, flawsOf, gone, settle } from './browser.ts';

/** From the table that the router reads, so that no new page is forgotten. */
export const pagePaths = features.flatMap(({ pages = [] }) => pages.map(({ path }) => path));

/** Moves within the console as the Back button does, which is quicker than loading it anew. */
async function moveTo(page, path) {
  const formerHeading = await page.locator('h1').first().elementHandle();
  await page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, path);
  await formerHeading.waitForElementState('hidden');
}

/** Runs in the page. Finds what a pointer is invited to press, but no key can reach. */
function findPointerOnly() {
  const control =
    'a[href], button, input, select, textarea, summary, label, [tabindex], [role=option]';
  const invites = (element) => getComputedStyle(element).cursor === 'pointer';
  return [...document.body.querySelectorAll('*')]
    .filter((element) => invites(element) && !invites(element.parentElement))
    .filter((element) => !element.closest(control) && !element.querySelector(control))
    .filter((element) => element.checkVisibility())
    .map((element) => `No key reaches ${element.outerHTML.slice(0, 200)}`);
}

const flawsInView = async (page) => [
  ...(await flawsOf(page)),
  ...(await page.evaluate(findPointerOnly)),
];

/** Opens the page's dialogs. Rows repeat theirs, so one of those that begin with a word is enough. */
export async function flawsOfDialogs(page) {
  await settle(page);
  const openers = page.locator('main [aria-haspopup=dialog]:visible:enabled');
  const names = await openers.evaluateAll((all) =>
    all.map((each) => each.ariaLabel ?? each.innerText),
  );
  const verbs = names.map((name) => name.split(' ')[0]);
  const flaws = [];
  for (const index of new Set(verbs.map((verb) => verbs.indexOf(verb)))) {
    await openers.nth(index).click();
    await dialog(page).waitFor();
    flaws.push(...(await flawsInView(page)).map((flaw) => `${names[index]}: ${flaw}`));
    await button(dialog(page), 'Close').click();
    await gone(dialog(page));
  }
  return flaws;
}

/** The flaws of each page and each of its tabs, and what only a pointer can press there. */
export async function flawsOfPages(page, paths, find = flawsInView) {
  const flaws = [];
  async function check() {
    flaws.push(...(await find(page)).map((flaw) => `${page.url()}: ${flaw}`));
  }
  for (const path of paths) {
    if (new URL(page.url()).pathname !== path) await moveTo(page, path);
    await check();
    for (const tab of (await page.getByRole('tab').all()).slice(1)) {
      await tab.press('Enter');
      await tab.and(page.getByRole('tab', { selected: true })).waitFor();
      await check();
    }
  }
  return flaws;
}
