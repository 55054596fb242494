// The server's entry point on the desktop, where Electron starts it and talks to it by message.
import { inspect } from 'node:util';
import type { ParentPort } from 'electron';
import { issueSignInPath } from './accounts/desktop/sign-in-link.ts';
import { announcementOf } from './announcement.ts';
import { startHomeport } from './app.ts';
import type { Context } from './platform/context.ts';
import { HomeportError } from './platform/errors.shared.ts';
import { setupPath } from './platform/setup/setup-link.ts';
import type { MessageFromServer, MessageToServer } from './utility-messages.ts';

const port: ParentPort = process.parentPort;
const send = (message: MessageFromServer) => port.postMessage(message);

function onMessage(listener: (message: MessageToServer) => void): void {
  port.on('message', ({ data }) => listener(data as MessageToServer));
}

function crash(error: unknown): never {
  console.error(inspect(error));
  process.exit(1);
}

function linkTo(ctx: Context, page: string) {
  const setup = setupPath(ctx);
  const path = setup ?? `${issueSignInPath(ctx)}&next=${encodeURIComponent(page)}`;
  return { url: ctx.door.localUrl + path, isSetup: setup !== undefined };
}

async function serve(stopAsked: Promise<unknown>): Promise<void> {
  const homeport = await startHomeport({
    env: process.env,
    onProgress: (step) => send({ type: 'progress', step }),
  });
  onMessage((message) => {
    if (message.type !== 'link-wanted') return;
    send({ type: 'link', id: message.id, ...linkTo(homeport.ctx, message.page) });
  });
  console.log(announcementOf(homeport));
  send({ type: 'ready', url: homeport.ctx.door.localUrl });
  await stopAsked;
  await homeport.stop();
}

// A utility process would only warn of a rejection, where plain Node ends.
process.on('unhandledRejection', crash).on('uncaughtException', crash);

const stopAsked = new Promise((resolve) => {
  onMessage((message) => {
    if (message.type === 'stop') resolve(message);
  });
  // A terminal or a service manager signals every process of the app at once.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
});

serve(stopAsked).then(
  () => process.exit(0),
  async (error: unknown) => {
    if (!(error instanceof HomeportError)) crash(error);
    send({ type: 'refused', code: error.code, message: error.message });
    // Ending at once could overtake the message, so wait to be told.
    await stopAsked;
    process.exit(1);
  },
);
