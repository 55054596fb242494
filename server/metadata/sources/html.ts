import { decodeEntities } from '../../platform/html-entities.shared.ts';

/** The text of a summary that is marked up with paragraphs and emphasis. */
export function plainTextOf(html: unknown): string | undefined {
  if (typeof html !== 'string') return undefined;
  const text = html
    .replace(/\s+/g, ' ')
    .replace(/<\/p>/gi, '\n\n')
    .replace(/<(?:br ?\/?|\/li)>/gi, '\n')
    .replace(/<\/?[a-z][^<>]*>/gi, '');
  return decodeEntities(text)
    .split('\n')
    .map((line) => line.trim())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n');
}
