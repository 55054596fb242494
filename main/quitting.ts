import { app, powerMonitor } from 'electron';

/** Holds every way of quitting back until `stop` has finished. Closing the window is not one. */
export function stopBeforeQuitting(stop: () => Promise<void>): void {
  let stopping: Promise<void> | undefined;
  app.on('before-quit', (quit) => {
    quit.preventDefault();
    stopping ??= stop().finally(() => app.exit(0));
  });

  app.on('window-all-closed', () => undefined);
  powerMonitor.on('shutdown', () => app.quit());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.quit());
}
