import { expect, test } from 'vitest';
import { makePng } from '../support/apks/png.ts';
import { ok } from '../support/client.ts';
import { prepareFilled } from '../support/filled.ts';
import { PASSWORD } from '../support/homeport.ts';
import { extent, seededRandom } from './extent.ts';

const SHARE = extent(0.01, 1);

const wrongValues = [
  ...[null, true, -1, 0, 0.5, 2 ** 53 - 1, 1e300, 999],
  ...[
    '',
    ' ',
    '\0',
    '\ud800',
    '%',
    '\'"<&',
    'constructor',
    '__proto__',
    'x'.repeat(70_000),
    '9'.repeat(30),
  ],
  ...['0000-00-00', '275760-09-14', 'http://', 'https://[', '(a+)+$', '*'],
  ...[[], [null], ['a', 'a'], {}, { constructor: {} }, JSON.parse('{"__proto__": 1}')],
];

function reader(document) {
  const resolve = (schema = {}) => {
    const named = schema.$ref ? document.components.schemas[schema.$ref.split('/').at(-1)] : schema;
    const [first] = named.anyOf ?? named.oneOf ?? named.allOf ?? [];
    return first ? resolve(first) : named;
  };

  /** The plainest value that the schema allows, so that the one wrong field is all that is wrong. */
  function sampleOf(given, name = '') {
    const schema = resolve(given);
    if (schema.enum ?? schema.const) return schema.enum?.[0] ?? schema.const;
    const [type] = [schema.type].flat();
    if (type === 'object') {
      return Object.fromEntries(
        (schema.required ?? []).map((key) => [key, sampleOf(schema.properties?.[key], key)]),
      );
    }
    if (type === 'string' && /url|address/i.test(name)) return 'https://example.org/a';
    if (type === 'string' && /(At|before)$/.test(name)) return '2040-01-01';
    return { array: [], string: 'maya', boolean: true }[type] ?? Math.max(schema.minimum ?? 1, 1);
  }

  /** The sample with one field wrong, for each field at any depth and each wrong value. */
  function* spoil(given, depth = 0) {
    const schema = resolve(given);
    yield* wrongValues;
    if (depth === 3) return;
    if (schema.items) for (const item of spoil(schema.items, depth + 1)) yield [item];
    for (const [key, field] of Object.entries(schema.properties ?? {})) {
      for (const value of spoil(field, depth + 1)) yield { ...sampleOf(schema), [key]: value };
    }
  }
  return { sampleOf, spoil };
}

const asText = (value) =>
  typeof value === 'string' ? value.slice(0, 5000).toWellFormed() : JSON.stringify(value);
const asFields = (object) => Object.entries(object).map(([name, value]) => [name, asText(value)]);
const isObject = (value) => value?.constructor === Object;

function* requestsFor({ sampleOf, spoil }, template, { parameters = [], requestBody }, hash) {
  const schemaOf = (place) => {
    const own = parameters.filter((each) => each.in === place);
    const required = own.filter((each) => each.required).map(({ name }) => name);
    return {
      type: 'object',
      required,
      properties: Object.fromEntries(own.map(({ name, schema }) => [name, schema])),
    };
  };
  const [type, { schema: body } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const good = {
    path: { ...sampleOf(schemaOf('path')), hash },
    query: sampleOf(schemaOf('query')),
    body: body && sampleOf(body),
  };
  const build = (parts) => ({
    url: `${template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(asText(parts.path[name])))}?${new URLSearchParams(asFields(parts.query))}`,
    body: parts.body,
    isUpload: type === 'multipart/form-data',
  });
  for (const place of ['path', 'query']) {
    for (const name of Object.keys(schemaOf(place).properties)) {
      for (const value of wrongValues) {
        yield build({ ...good, [place]: { ...good[place], [name]: value } });
      }
    }
  }
  for (const wrong of body ? spoil(body) : []) yield build({ ...good, body: wrong });
}

function send(client, method, { url, body, isUpload }) {
  if (!isUpload) return client.send(method, url, body);
  const { file: _file, ...fields } = isObject(body) ? body : {};
  return client.upload(url, makePng(), Object.fromEntries(asFields(fields)), method);
}

async function signIn({ anonymous }) {
  const account = { username: 'admin', password: PASSWORD };
  return anonymous.bearer((await ok(anonymous.post('/api/v1/auth/login', account))).access_token);
}

test('no wrong request, made from the API descriptions, is a server error', async () => {
  const filled = await prepareFilled();
  const random = seededRandom();
  const operations = [];
  let homeport = await filled.start();
  for (const path of ['/api/v1/openapi.json', '/api/docs/openapi.json']) {
    const document = await ok(homeport.anonymous.get(path));
    for (const [template, methods] of Object.entries(document.paths)) {
      for (const [method, operation] of Object.entries(methods)) {
        if (template.endsWith('/stream')) continue;
        const requests = [...requestsFor(reader(document), template, operation, filled.hash)];
        operations.push({
          area: operation.tags[0],
          method: method.toUpperCase(),
          requests: requests.filter(() => random() < SHARE),
        });
      }
    }
  }

  let sent = 0;
  const failures = new Map();
  for (const own of Map.groupBy(operations, ({ area }) => area).values()) {
    // Some wrong values are right after all, and may pause, ban or delete what the next area needs.
    await homeport.stop();
    homeport = await filled.start();
    let session;
    for (const { method, requests } of own.toSorted(
      (a, b) => Number(a.method === 'DELETE') - Number(b.method === 'DELETE'),
    )) {
      for (const request of requests) {
        const { url, body } = request;
        let { status } = await send(homeport.admin, method, request);
        // Routes about credentials turn a key away before they read anything.
        if (status === 403) {
          ({ status } = await send((session ??= await signIn(homeport)), method, request));
        }
        sent += 1;
        if (status === 500) {
          failures.set(`${method} ${url.slice(0, 120)}`, JSON.stringify(body)?.slice(0, 200));
        }
      }
    }
  }
  expect(Object.fromEntries(failures)).toEqual({});
  expect(sent).toBeGreaterThan(20_000 * SHARE);
  console.log(`${sent} wrong requests were answered.`);
});
