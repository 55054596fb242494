import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { signJar } from '../../workers/jar/sign-jar.ts';
import { generateKey } from '../../workers/keystore/generate-key.ts';
import { makeSigner, signingKeyOf } from '../support/apks/signers.ts';
import { attempt, run, VERIFIED_SELF_SIGNED } from '../support/apks/tools.ts';
import { describeNeeding, program, PYTHON } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';

const readWithFdroidserver = `
import sys
from fdroidserver import common, index
common.config = {'jarsigner': 'jarsigner'}
print(index.get_index_from_jar('index-v1.jar', sys.argv[1])[0]['repo']['name'])`;

const keys = {
  'a generated key': () =>
    generateKey({ distinguishedName: 'CN=Zoë 谢, O=A\\, B', now: Date.now() }),
  'an EC key': () => signingKeyOf(makeSigner('Zoë 谢', 'ec')),
};

describeNeeding(['jarsigner', 'apksigner', 'fdroid'].map(program), 'an index JAR', () => {
  test.each(Object.keys(keys))(
    'signed with %s passes jarsigner, apksigner and fdroidserver',
    async (kind) => {
      const folder = scratchFolder();
      const key = await keys[kind]();
      const fingerprint = hash('sha256', Buffer.from(key.certificate, 'base64'));
      const index = Buffer.from(JSON.stringify({ repo: { name: 'Home' }, apps: [] }));
      writeFileSync(join(folder, 'index-v1.jar'), await signJar('index-v1.json', index, key));

      const [jarsigner, apksigner, fdroidserver] = await Promise.all([
        attempt(folder, 'jarsigner', '-verify', '-strict', 'index-v1.jar'),
        run(
          folder,
          'apksigner verify --min-sdk-version 18 --max-sdk-version 23 --print-certs index-v1.jar',
        ),
        run(folder, `${PYTHON} -c`, readWithFdroidserver, fingerprint),
      ]);
      expect(jarsigner.code).toBe(VERIFIED_SELF_SIGNED);
      expect(apksigner).toContain(fingerprint);
      expect(apksigner).toContain('CN=Zoë 谢');
      expect(fdroidserver).toMatch(/^Home$/m);
    },
  );
});
