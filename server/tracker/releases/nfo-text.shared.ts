// eslint-disable-next-line no-control-regex
const ANSI_SEQUENCE = /\x1b\[[\d;=?]{0,32}[a-z]/gi;
const LINE_END = /\r\r\n|\r\n?/g;
const UNPRINTABLE = /[^\P{Cc}\t\r\n]|\uFEFF/gu;

/** An NFO, read from a file or pasted, as it is stored. Leading spaces are part of its art. */
export function tidyNfo(text: string): string {
  return text
    .replace(ANSI_SEQUENCE, '')
    .replace(UNPRINTABLE, '')
    .replace(LINE_END, '\n')
    .toWellFormed()
    .trimEnd();
}
