const MAX_QUOTED_CHARACTERS = 100;

/** Text from a file, made fit to store and show: one line, whole characters, a bounded length. */
export function printable(text: string, maxCharacters: number): string {
  const oneLine = text.toWellFormed().replace(/\p{Cc}+/gu, ' ');
  return Array.from(oneLine.trim()).slice(0, maxCharacters).join('');
}

/** Text from a file, for use in a message. */
export const quoted = (text: string) => `"${printable(text, MAX_QUOTED_CHARACTERS)}"`;
