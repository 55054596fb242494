/** How long after the last key a field acts on what was typed. */
export const TYPING_PAUSE_MS = 250;
