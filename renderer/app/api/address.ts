import type { AnyInput, Arguments, ReadKey, RouteKey } from './contract.ts';

/** The fields that have a value, as the text that they travel as. */
export function textEntries(fields: AnyInput['query'] = {}): [string, string][] {
  return Object.entries(fields).flatMap(([name, value]) => {
    const text = String(value ?? '');
    return text === '' ? [] : [[name, text]];
  });
}

export function resolveRoute(key: RouteKey, { params = {}, query }: AnyInput) {
  const [method = '', pattern = ''] = key.split(' ');
  const path = pattern.replace(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent(String(params[name] ?? '')),
  );
  const search = new URLSearchParams(textEntries(query)).toString();
  return { method, url: search ? `${path}?${search}` : path };
}

/** A route's address, for a link that the browser follows by itself, such as a download. */
export function addressOf<Key extends ReadKey>(key: Key, ...[input]: Arguments<Key>): string {
  return resolveRoute(key, input ?? {}).url;
}
