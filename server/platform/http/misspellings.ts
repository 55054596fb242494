// Scripts may send fields that a route does not know, and those are ignored. But ignoring a misspelt
// one would apply the default in its place: a public app, a stable release, a key with full power.

import { z } from 'zod';
import { invalidField } from './validate.ts';

const MAX_EXAMINED_FIELDS = 100;
const MIN_LETTERS_FOR_ONE_SLIP = 4;
const MIN_LETTERS_FOR_TWO_SLIPS = 8;

const lettersOf = (name: string) => name.toLowerCase().replace(/[\s_-]/g, '');

/**
 * Gives a field its declared name if only case and separators differ. Refuses one that is a slip of
 * the finger away from a field that is missing, or that was put in the query instead.
 */
export function respell(schema: z.ZodType, input: unknown, query: object): unknown {
  if (typeof input !== 'object' || !input || Array.isArray(input)) return input;
  const declared = fieldNamesOf(schema);
  const unknown = Object.keys(input)
    .filter((name) => !declared.includes(name))
    .slice(0, MAX_EXAMINED_FIELDS);

  const declaredNames = new Map<string, string>();
  for (const missing of declared.filter((name) => !Object.hasOwn(input, name))) {
    const respelt = unknown.find((name) => lettersOf(name) === lettersOf(missing));
    if (respelt) declaredNames.set(respelt, missing);
    else if (Object.hasOwn(query, missing)) {
      throw invalidField(missing, 'Send this in the body, not in the address.');
    }
  }
  const given = [...Object.keys(input), ...declaredNames.values()];
  for (const name of unknown.filter((each) => !declaredNames.has(each))) {
    const meant = declared.find((field) => isSlipFor(field, name) && !given.includes(field));
    if (meant) throw invalidField(name, `There is no such field. Did you mean "${meant}"?`);
  }
  return Object.fromEntries(
    Object.entries(input).map(([name, value]) => [declaredNames.get(name) ?? name, value]),
  );
}

function fieldNamesOf(schema: z.core.$ZodType): string[] {
  if (schema instanceof z.ZodPipe) return fieldNamesOf(schema.in);
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
}

/** A different first letter usually makes another word: `meta` is no slip for `beta`. */
function isSlipFor(field: string, name: string): boolean {
  const [meant, typed] = [lettersOf(field), lettersOf(name)];
  if (meant[0] !== typed[0] || meant.length < MIN_LETTERS_FOR_ONE_SLIP) return false;
  return isWithinSlips(meant, typed, meant.length < MIN_LETTERS_FOR_TWO_SLIPS ? 1 : 2);
}

/** A slip leaves a letter out, adds one, changes one or swaps two. */
function isWithinSlips(meant: string, typed: string, slips: number): boolean {
  if (meant === typed) return true;
  if (meant[0] === typed[0]) return isWithinSlips(meant.slice(1), typed.slice(1), slips);
  const matchesAfter = (ofMeant: number, ofTyped: number) =>
    slips > 0 && isWithinSlips(meant.slice(ofMeant), typed.slice(ofTyped), slips - 1);
  const isSwap = meant[0] === typed[1] && meant[1] === typed[0];
  return (
    matchesAfter(1, 0) || matchesAfter(0, 1) || matchesAfter(1, 1) || (isSwap && matchesAfter(2, 2))
  );
}
