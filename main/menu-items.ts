import type { MenuItemConstructorOptions as MenuItem } from 'electron';
import type { Actions } from './actions.ts';
import { headlineOf } from './status-screen/wording.ts';
import type { ServerState } from './supervision/state.ts';

const separator: MenuItem = { type: 'separator' };

/** The tray's menu. The window's menu bar repeats it, since some desktops show no tray. */
export function appItems(state: ServerState, actions: Actions, quitKeys?: string): MenuItem[] {
  return [
    { label: headlineOf(state), enabled: false },
    separator,
    { label: 'Open Homeport', click: actions.open },
    { label: 'Open in browser', click: actions.openInBrowser, enabled: state.name === 'serving' },
    { label: 'Try again', click: actions.tryAgain, visible: state.name === 'failed' },
    { label: 'Open logs', click: actions.openLogs },
    separator,
    { label: 'Quit Homeport', click: actions.quit, accelerator: quitKeys },
  ];
}

export function menuBarItems(state: ServerState, actions: Actions): MenuItem[] {
  const view: MenuItem[] = [
    { role: 'reload' },
    separator,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    separator,
    { role: 'togglefullscreen' },
  ];
  return [
    { label: 'Homeport', submenu: appItems(state, actions, 'CmdOrCtrl+Q') },
    { role: 'editMenu' },
    { label: 'View', submenu: view },
    { role: 'windowMenu' },
  ];
}
