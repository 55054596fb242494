/** What the owner can ask of the desktop app, from the tray, the menu or the status screen. */
export interface Actions {
  open: () => void;
  openInBrowser: () => void;
  openLogs: () => void;
  tryAgain: () => void;
  quit: () => void;
}
