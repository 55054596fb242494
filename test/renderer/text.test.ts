import { describe, expect, onTestFinished, test } from 'vitest';
import { addressOf } from '../../renderer/app/api/address.ts';
import { ApiError } from '../../renderer/app/api/api-error.ts';
import { ShownOnFields, showOnFields } from '../../renderer/app/api/field-errors.ts';
import { returnPath } from '../../renderer/app/sign-in-path.ts';
import { describeData } from '../../server/platform/describe-data.shared.ts';
import {
  count,
  formatBytes,
  formatDate,
  formatDuration,
  formatRelative,
  setLocale,
} from '../../renderer/ui/format.ts';
import { languageTag, languageText } from '../../renderer/ui/languages.ts';

test.each([
  ['English', 'en'],
  [' icelandic ', 'is'],
  ['Yiddish', 'yi'],
  ['English (United States)', 'en-US'],
  ['pt_br', 'pt-BR'],
  ['Gibberish', ''],
  ['', ''],
])('the language %j has the tag %j', (typed, tag) => {
  expect(languageTag(typed)).toBe(tag);
});

test.each(['en', 'en-US', 'de', 'de-AT', 'is', 'fil', 'zh'])(
  'a form that holds the language %s saves it unchanged',
  (tag) => {
    expect(languageTag(languageText(tag))).toBe(tag);
  },
);

test('an address escapes what users typed, and leaves out empty filters', () => {
  const input = {
    params: { id: 'a/b?c' },
    query: { q: 'x&y=z', blank: '', none: undefined, offset: 0 },
  };
  expect(addressOf('GET /things/:id', input)).toBe('/things/a%2Fb%3Fc?q=x%26y%3Dz&offset=0');
});

test.each([
  ['/admin/apps?status=pending', '/admin/apps?status=pending'],
  [null, '/'],
  ['https://example.org/', '/'],
  ['//example.org', '/'],
  ['/\\example.org', '/'],
  ['/\t/example.org', '/'],
  ['javascript:void(0)', '/'],
  ['/sign-in?next=/sign-in', '/'],
])('after signing in, %j leads to %s', (next, path) => {
  expect(returnPath(next)).toBe(path);
});

describe("the server's messages about fields", () => {
  function show(fields) {
    let errors;
    const form = {
      getValues: () => ({ name: '', network: { hosts: ['a', 'b'] } }),
      setErrors: (given) => (errors = given),
    };
    const left = showOnFields(
      form,
      new ApiError({ statusCode: 400, code: 'invalid_input', message: '', data: { fields } }),
    );
    return { errors, isExplained: left instanceof ShownOnFields };
  }

  test('land on the field, or on the list that holds it', () => {
    expect(show({ name: 'A', 'network.hosts.1': 'B' })).toEqual({
      errors: { name: 'A', 'network.hosts': 'B' },
      isExplained: true,
    });
  });

  test('are not swallowed when the form lacks the field', () => {
    expect(show({ name: 'A', 'network.port': 'B' })).toEqual({
      errors: { name: 'A' },
      isExplained: false,
    });
    expect(show({}).isExplained).toBe(false);
  });
});

test('details read as words, and a change shows only what differs', () => {
  const from = { is_admin: false, is_uploader: true };
  expect(
    describeData({ from, to: { ...from, is_admin: true }, size_bytes: 2048, abis: [], apkId: 3 }),
  ).toEqual({
    'Is admin': 'no → yes',
    'Size bytes': '2 KB',
    Abis: 'none',
    'APK ID': '3',
  });
  expect(describeData({ from: '', to: ['a', 'b'] })).toEqual({ Change: 'none → a, b' });
});

test.each([
  [-59, 'just now'],
  [2, 'just now'],
  [30, 'within a minute'],
  [-60, '1 minute ago'],
  [7200, 'in 2 hours'],
  [-3 * 86_400, '3 days ago'],
])('%d seconds from now is "%s"', (seconds, text) => {
  expect(formatRelative(new Date(seconds * 1000).toISOString(), 0)).toBe(text);
});

test.each([
  ['de', ['15.03.2026', '1.200 apps', '1,5 kB', '2,5 s']],
  ['fr', ['15 mars 2026', '1 200 apps', '1,5 ko', '2,5 s']],
  ['en-US', ['Mar 15, 2026', '1,200 apps', '1.5 KB', '2.5 s']],
])('dates and numbers follow the locale %s', (tag, texts) => {
  onTestFinished(() => setLocale(''));
  setLocale(tag);
  expect(
    [
      formatDate('2026-03-15T12:00'),
      count(1200, 'app'),
      formatBytes(1536),
      formatDuration(2460),
    ].map((text) => text.replace(/\s/g, ' ')),
  ).toEqual(texts);
});

test('a long duration is given in hours, and then in days', () => {
  expect([3_599_000, 3_600_000, 9_000_000, 687_600_000].map(formatDuration)).toEqual([
    '59 min 59 s',
    '1 h',
    '2 h 30 min',
    '7 days 23 h',
  ]);
});
