/** What the desktop's main process asks of the server that it has started. */
export type MessageToServer =
  | { type: 'stop' }
  /** Asks for a link that takes the window to `page`, signed in. */
  | { type: 'link-wanted'; id: number; page: string };

export type MessageFromServer =
  | { type: 'progress'; step: string }
  | { type: 'ready'; url: string }
  /** It cannot start, for a reason that another try would not change. It ends after saying so. */
  | { type: 'refused'; code: string; message: string }
  /** `isSetup` marks the wizard's link, which is the only way in until setup is complete. */
  | { type: 'link'; id: number; url: string; isSetup: boolean };
