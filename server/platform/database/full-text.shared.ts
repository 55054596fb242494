import { foldText } from './queries.shared.ts';

const MAX_QUERY_WORDS = 16;
const MIN_PREFIX_LENGTH = 2;

/** Letters that Unicode does not take apart, as people type them without the key. */
const PLAIN_SPELLINGS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
  '&': ' and ',
};
const RESPELT = new RegExp(`[${Object.keys(PLAIN_SPELLINGS).join('')}]`, 'g');

const APOSTROPHE = /['`´‘’ʼ]/g;
/** These scripts put no spaces between words, so each character is one. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu;
/** Titles have them or not as the uploader pleased. */
const FILLERS = new Set(['the', 'and']);

const isNumber = (word: string) => /^\d+$/.test(word);

function split(text: string): string[] {
  const plain = foldText(text)
    .replace(RESPELT, (letter) => PLAIN_SPELLINGS[letter] ?? letter)
    .replace(UNSPACED, ' $& ');
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/^0+(?=\d+$)/, ''));
}

/** Without case, accents, punctuation or leading zeros. */
export const wordsOf = (text: string) => split(text.replace(APOSTROPHE, ''));

/** Every word by which a text is found: `Spider-Man` by `spiderman`, and `S01E02` by `s01`. */
export function indexedWordsOf(text: string): string {
  const parts = split(text.replace(APOSTROPHE, ' '));
  const pairs = parts.flatMap((word, index) => {
    const next = parts[index + 1];
    return next === undefined || (isNumber(word) && isNumber(next)) ? [] : word + next;
  });
  const initials = parts.join(' ').match(/(?<!\S)\p{L}(?: \p{L}(?!\S)){2,}/gu) ?? [];
  const numbering = parts.flatMap((word) =>
    /^s\d+(?:e\d+)+$/.test(word) ? (word.match(/[se]\d+/g) ?? []) : [],
  );
  const acronyms = initials.map((letters) => letters.replaceAll(' ', ''));
  return [...new Set([...wordsOf(text), ...parts, ...pairs, ...acronyms, ...numbering])].join(' ');
}

/**
 * An FTS5 query for all words of what was typed, or null if it has none. Only letters and digits
 * reach it, each word in quotes, so nothing typed is ever syntax.
 */
export function matchOf(typed: string, lastWord: 'whole' | 'begun' = 'whole'): string | null {
  const chunks = typed.split(/\s+/).map(wordsOf);
  const telling = chunks.map((words) => words.filter((word) => !FILLERS.has(word)));
  const kept = (telling.flat().length > 0 ? telling : chunks)
    .filter((words) => words.length > 0)
    .slice(0, MAX_QUERY_WORDS);

  const terms = kept.map((words, index) => {
    const isBegun = lastWord === 'begun' && index === kept.length - 1;
    const star = isBegun && (words.at(-1)?.length ?? 0) >= MIN_PREFIX_LENGTH ? '*' : '';
    const apart = words.map((word) => `"${word}"`).join(' AND ') + star;
    return words.length > 1 ? `(${apart} OR "${words.join('')}"${star})` : apart;
  });
  return terms.join(' AND ') || null;
}
