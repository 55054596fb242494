import { readFileSync } from 'node:fs';
import { protocol, type Session } from 'electron';
import { iconFile } from '../app-files.ts';
import type { ServerState } from '../supervision/state.ts';
import { renderPage, SCREEN_SCHEME } from './page.ts';
import styles from './screen.css?raw';

const POLICY = "default-src 'none'; img-src 'self'; style-src 'self'; frame-ancestors 'none'";

function answer(type: string, body: string): Response {
  const headers = { 'Content-Type': type, 'Content-Security-Policy': POLICY };
  return new Response(body, { headers: { ...headers, 'Cache-Control': 'no-store' } });
}

/** Electron accepts this only before it is ready. */
export function registerScreenScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCREEN_SCHEME, privileges: { standard: true } }]);
}

/** Serves the screen that the window shows while there is no server to show the console. */
export function serveStatusScreen(session: Session, currentState: () => ServerState): void {
  session.protocol.handle(SCREEN_SCHEME, ({ url }) => {
    switch (new URL(url).pathname) {
      case '/screen.css':
        return answer('text/css', styles);
      case '/mark.svg':
        return answer('image/svg+xml', readFileSync(iconFile('homeport.svg'), 'utf8'));
      default:
        return answer('text/html', renderPage(currentState()));
    }
  });
}
