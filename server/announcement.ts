import type { Homeport } from './app.ts';
import { setupPath } from './platform/setup/setup-link.ts';

/** What to print once Homeport is serving. It can hold the setup link, so it is never logged. */
export function announcementOf({ ctx, notices }: Homeport): string {
  const { localUrl, lanUrl = localUrl } = ctx.door;
  const setup = setupPath(ctx);
  const lines = [...notices, `Homeport is ready at ${localUrl}`];
  if (setup) lines.push(`To set it up, open this one-time link: ${localUrl}${setup}`);
  if (lanUrl !== localUrl) lines.push(`From other devices: ${lanUrl}${setup ?? ''}`);
  return lines.join('\n');
}
