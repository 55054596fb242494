import { run } from './apks/tools.ts';
import { program, PYTHON } from './needs.ts';
import { REPO } from './repository.ts';
import { scratchFolder } from './scratch.ts';

export const fdroidserverNeeds = ['fdroid', 'jarsigner'].map(program);

const downloadBothIndexes = `
import json, os, sys
from fdroidserver import common, index
os.environ['no_proxy'] = '*'
common.config = {'jarsigner': 'jarsigner'}
v1, _ = index.download_repo_index_v1(sys.argv[1])
v2, _ = index.download_repo_index_v2(sys.argv[1])
print(json.dumps({
  'v1': sorted(apk['apkName'] for apks in v1['packages'].values() for apk in apks),
  'v2': sorted(v['file']['name'][1:] for app in v2['packages'].values() for v in app['versions'].values()),
}))`;

/** The APKs in each index, as fdroidserver reads them once it has verified the signature. */
export async function readWithFdroidserver(url, fingerprint, key = undefined) {
  const address = new URL(`${REPO}?fingerprint=${fingerprint}`, url);
  if (key) Object.assign(address, { username: 'phone', password: key });
  const output = await run(scratchFolder(), `${PYTHON} -c`, downloadBothIndexes, address.href);
  return JSON.parse(/^\{.*/m.exec(output)[0]);
}
