import { readFileSync } from 'node:fs';
import { inspectApk } from '../../../workers/apk/inspect-apk.ts';
import { signJar } from '../../../workers/jar/sign-jar.ts';
import { generateKey } from '../../../workers/keystore/generate-key.ts';
import { importKey, listKeystore } from '../../../workers/keystore/import-key.ts';

// A program for trying the workers' functions on another runtime. It reads a JSON list of
// [function name, argument] from standard input, and prints the list of their results.

const functions = {
  inspectApk: async (request) => (await inspectApk(request)).signature,
  signJar: async (key) => (await signJar('entry.json', Buffer.from('{}'), key)).toString('base64'),
  generateKey,
  importKey,
  listKeystore,
};

const results = [];
for (const [name, argument] of JSON.parse(readFileSync(0, 'utf8'))) {
  results.push(await functions[name](argument));
}
console.log(JSON.stringify(results));
