import { type BrowserWindow, dialog } from 'electron';
import type { ServerState } from '../supervision/state.ts';

/** The console objects to being unloaded while it uploads. A browser would then ask, so we do too. */
export function askBeforeCuttingOffUploads(frame: BrowserWindow, state: () => ServerState): void {
  const page = frame.webContents;
  let isClosing = false;
  let isAgreed = false;

  async function ask(wantsToClose: boolean): Promise<void> {
    const { response } = await dialog.showMessageBox(frame, {
      type: 'warning',
      message: 'An upload is under way',
      detail: 'It would be cut off, and you would have to send the file again.',
      buttons: ['Keep uploading', wantsToClose ? 'Close anyway' : 'Leave anyway'],
      defaultId: 0,
      cancelId: 0,
    });
    if (response === 0 || frame.isDestroyed()) return;
    isAgreed = true;
    if (wantsToClose) frame.close();
    else page.reload();
  }

  frame.on('close', () => (isClosing = true));
  page.on('did-navigate', () => (isAgreed = false));
  page.on('will-prevent-unload', (objection) => {
    // With the server gone there is nothing left to save, and the status screen must get through.
    if (isAgreed || state().name !== 'serving') objection.preventDefault();
    else void ask(isClosing);
    isClosing = false;
  });
}
