export const MAX_TITLE_LENGTH = 300;
export const MAX_DESCRIPTION_LENGTH = 50_000;

/** Unicode mode gives `\p{L}`, but refuses harmless escapes that people write, such as `\_`. */
export function compilePattern(source: string): RegExp {
  return new RegExp(source, source.includes('\\p{') ? 'iu' : 'i');
}
