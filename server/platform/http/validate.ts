import type { z } from 'zod';
import { badRequest } from '../errors.shared.ts';

const MAX_REPORTED_FIELDS = 10;

const typeNames: Partial<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

/** Zod's messages are written for programmers, and these end up under form fields. */
const plainMessages: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'This is required.';
  if (issue.code === 'invalid_type') return `Use ${typeNames[issue.expected] ?? issue.expected}.`;
  if (issue.code === 'unrecognized_keys') return `There is no field "${issue.keys[0] ?? ''}".`;
  if (issue.code === 'invalid_value') {
    return `Use ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}.`;
  }
  if (issue.code === 'too_small' && issue.origin === 'string') {
    return issue.minimum === 1 ? 'This is required.' : `Use at least ${issue.minimum} characters.`;
  }
  if (issue.code === 'too_big' && issue.origin === 'string') {
    return `Use at most ${issue.maximum} characters.`;
  }
  if (issue.code === 'too_small' && issue.origin === 'number') {
    return issue.inclusive ? `Use ${issue.minimum} or more.` : `Use more than ${issue.minimum}.`;
  }
  if (issue.code === 'too_big' && issue.origin === 'number') return `Use ${issue.maximum} or less.`;
  return undefined;
};

/** Parses what a caller sent, or throws a 400 whose `data.fields` says what is wrong with each field. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const { success, data, error } = schema.safeParse(input, { error: plainMessages });
  if (success) return data;

  const problems = error.issues.slice(0, MAX_REPORTED_FIELDS).map((issue) => ({
    field: issue.path.join('.'),
    message: issue.code === 'invalid_key' ? (issue.issues[0] ?? issue).message : issue.message,
  }));
  const summary = problems.map(({ field, message }) => (field ? `${field}: ${message}` : message));
  const fields = Object.fromEntries(problems.map(({ field, message }) => [field, message]));
  throw badRequest('invalid_input', summary.join(' '), { data: { fields } });
}

/** The same refusal, for what only the handler can tell. */
export function invalidField(field: string, message: string) {
  return badRequest('invalid_input', `${field}: ${message}`, {
    data: { fields: { [field]: message } },
  });
}

/** Gives fields their declared names. One that was sent under that name wins over a synonym. */
export function translate(input: unknown, synonyms?: Record<string, string>): unknown {
  if (!synonyms || typeof input !== 'object' || !input || Array.isArray(input)) return input;
  const names = new Map(Object.entries(synonyms).map(([other, own]) => [other.toLowerCase(), own]));
  const fields = Object.entries(input).flatMap(([name, value]: [string, unknown]) => {
    const declared = names.get(name.toLowerCase()) ?? name;
    return declared !== name && Object.hasOwn(input, declared) ? [] : [[declared, value] as const];
  });
  return Object.fromEntries(fields);
}
