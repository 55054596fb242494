import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { upload } from '../../support/repository.ts';

const IMPORT = '/api/v1/apps/import-metadata';
const clean = `AntiFeatures:
  Ads: {en-US: Banners}
Categories: [Games, 2.10]
License: MIT
AuthorName: Zoë
WebSite: https://example.org
AutoName: yes
Summary: 1.10
Description: |-
  <p>One &amp; <a href="https://example.org">two</a></p>
  <ul><li>three</li></ul>
`;

test('metadata imports alike however it was saved or sent, and nothing is stored', async () => {
  const { admin, files } = await startSetUp();
  const utf16 = Buffer.from(`\uFEFF${clean}`, 'utf16le');
  const saved = [
    clean,
    `\uFEFF${clean}`,
    clean.replaceAll('\n', '\r\n'),
    utf16,
    clean.replace('License: ', 'License:\u00A0'),
    Buffer.from(utf16).swap16(),
    `\n\`\`\`yaml\n${clean}\`\`\`\n\n`,
    `~~~\r\n${clean}~~~`,
    `---\n${clean.replace('WebSite', 'Website')}\n\n`,
  ];
  const answers = [
    ...saved.map((text) => admin.post(IMPORT, Buffer.from(text))),
    admin.upload(IMPORT, clean),
  ];
  for (const answer of answers) {
    expect(await ok(answer)).toEqual({
      title: 'yes',
      summary: '1.10',
      description: 'One & two (https://example.org)\n• three',
      license: 'MIT',
      links: { website: 'https://example.org' },
      author: { name: 'Zoë' },
      anti_features: ['Ads'],
      categories: ['Games', '2.10'],
      warnings: [],
    });
  }
  expect(files()).toEqual([]);
});

test('a value that does not fit is named, and costs only its own field', async () => {
  const { admin } = await startSetUp();
  const text = `Name: ${'n'.repeat(60)}\nDonate: javascript:x\nAntiFeatures: [Odd, ads]\nSummary: [a]`;
  const { title, links, anti_features, warnings } = await ok(admin.post(IMPORT, Buffer.from(text)));
  expect([title.length, links, anti_features]).toEqual([50, {}, ['Ads']]);
  expect(warnings.join(' ')).toMatch(/Odd.*Name was cut.*Summary is not text.*Donate was left/);
});

test('what cannot be read is refused with its cause', async () => {
  const { admin } = await startSetUp();
  const send = (text, client = admin) => client.post(IMPORT, Buffer.from(text));
  expect((await send('Name: a\nLicense: MIT\nSummary: b: c\n')).body.message).toMatch(/^Line 3: /);
  expect((await send('Name: a\nname: b\n')).body.message).toBe('Line 2: name is given twice.');
  expect((await send('```yml\nName: a\nname: b\n```')).body.message).toMatch(/^Line 3: name/);
  for (const text of ['Here it is:\n```\nName: a\n```', 'Try\n```\nx\n```', '```\n```\nEnjoy']) {
    expect((await send(text)).body.message).toMatch(/^Line 2: This is a Markdown fence/);
  }
  const levels = Array.from(
    { length: 9 },
    (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`,
  );
  const bomb = ['Name: &a0 x', ...levels].join('\n');
  expect(await outcome(send(bomb))).toBe('422 bad_yaml_alias');
  expect(await outcome(send(''))).toBe('422 not_app_metadata');
  expect(await outcome(send(Buffer.from('Name: Zoë', 'latin1')))).toBe('422 not_utf8');
  const chunked = admin.with({ 'transfer-encoding': 'chunked' });
  expect(await outcome(send('#'.repeat(2 ** 20 + 1), chunked))).toBe('413 file_too_large');
});

test('an export is in canonical order, and imports as what it was made from', async () => {
  const { admin, url } = await startSetUp();
  const { app_id, signer_sha256 } = await ok(upload(admin, { versionName: '1.10' }));
  const details = {
    title: 'No',
    summary: 'a: b',
    description: 'One\n\n# two',
    license: 'MIT',
    links: { donate: 'https://example.org/give' },
    categories: ['Games'],
  };
  await ok(admin.patch(`/api/v1/apps/${app_id}`, details));
  const { bytes, headers } = await admin.get(`/api/v1/apps/${app_id}/metadata.yml`);
  expect(headers['content-disposition']).toContain('org.example.app.yml');
  expect(String(bytes)).toBe(`Categories:
  - Games
License: MIT
Donate: https://example.org/give

Name: 'No'
Summary: 'a: b'
Description: |-
  One

  # two

Builds:
  - versionName: '1.10'
    versionCode: 1
    binary: ${url}/apprepo/repo/org.example.app_1.apk

AllowedAPKSigningKeys: ${signer_sha256}

AutoUpdateMode: None
UpdateCheckMode: None
CurrentVersion: '1.10'
CurrentVersionCode: 1
`);
  expect(await ok(admin.post(IMPORT, bytes))).toMatchObject(details);
});

test.each([
  ['Tom &amp; Jerry&#39;s  &lt;b&gt;', "Tom & Jerry's  <b>"],
  ['<b>It&rsquo;s</b> &#x1F600;&#1;', 'It’s 😀'],
  ['R&D; 1 < 2', 'R&D; 1 < 2'],
])('the description %j is read as a phone shows it', async (written, shown) => {
  const { admin } = await startSetUp();
  const yaml = Buffer.from(`Description: ${JSON.stringify(written)}`);
  expect((await ok(admin.post(IMPORT, yaml))).description).toBe(shown);
});
