import type { FormErrors } from '@mantine/form';
import type { ApiError } from './api-error.ts';

export interface FormTarget {
  getValues(): object;
  setErrors(errors: FormErrors): void;
}

/** A failure that the form's fields already explain, so that nothing more need be said. */
export class ShownOnFields extends Error {}

/** The field of `values` that holds a path. A list is one field, so `names.2` is shown on `names`. */
function fieldHolding(values: unknown, [name = '', ...rest]: string[]): string | undefined {
  if (typeof values !== 'object' || values === null || !(name in values)) return undefined;
  const inner: unknown = Reflect.get(values, name);
  if (typeof inner !== 'object' || inner === null || Array.isArray(inner)) return name;
  const field = fieldHolding(inner, rest);
  return field && `${name}.${field}`;
}

/** Puts a refusal's messages under the fields that they are about. Returns what is left to throw. */
export function showOnFields(form: FormTarget, error: ApiError): Error {
  const problems = Object.entries(error.fields);
  const placed = problems.flatMap(([path, message]) => {
    const field = fieldHolding(form.getValues(), path.split('.'));
    return field ? [[field, message] as const] : [];
  });
  form.setErrors(Object.fromEntries(placed));
  const isExplained = placed.length > 0 && placed.length === problems.length;
  return isExplained ? new ShownOnFields(error.message) : error;
}
