import type { Actions } from '../actions.ts';
import type { ServerState } from '../supervision/state.ts';
import { detailOf, headlineOf } from './wording.ts';

export const SCREEN_SCHEME = 'homeport-desktop';
export const SCREEN_URL = `${SCREEN_SCHEME}://status/`;

/** The page has no script. Its buttons are links, which the window acts on and never follows. */
const buttons: { action: keyof Actions; label: string }[] = [
  { action: 'tryAgain', label: 'Try again' },
  { action: 'openLogs', label: 'Open logs' },
  { action: 'quit', label: 'Quit' },
];

export function actionAt(url: string): keyof Actions | undefined {
  return buttons.find(({ action }) => url === SCREEN_URL + action)?.action;
}

const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

export function renderPage(state: ServerState): string {
  const hasFailed = state.name === 'failed';
  const links = buttons.map(({ action, label }) => `<a href="${action}">${label}</a>`);
  return `<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <title>Homeport</title>
      <link rel="stylesheet" href="screen.css" />
      <main role="${hasFailed ? 'alert' : 'status'}">
        <div class="mark"><img src="mark.svg" alt="" /></div>
        <h1>${escapeHtml(headlineOf(state))}</h1>
        <p>${escapeHtml(detailOf(state))}</p>
        ${hasFailed ? `<nav>${links.join('')}</nav>` : '<div class="progress"></div>'}
      </main>
    </html>`;
}
