import { json } from 'node:stream/consumers';
import { Spec, Validation } from '@cyclonedx/cyclonedx-library';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { upload } from '../../support/repository.ts';
import { failWith, startRemote } from '../../support/sources.ts';

const SBOM = '/api/v1/apks/1/sbom';
const CORE = 'pkg:maven/androidx.core/core@1.9.0';
const GSON = 'pkg:maven/com.google.code.gson/gson@2.8.5';

const withLibraries = {
  abis: ['x86'],
  extraFiles: {
    'META-INF/androidx.core_core.version': '1.9.0\r\n',
    'META-INF/androidx.arch.core_core-runtime.version': "task ':arch:core:writeVersionFile'",
    'META-INF/kotlinx_coroutines_core.version': '1.6.4',
    'META-INF/maven/com.google.code.gson/gson/pom.properties':
      '#Made by Maven\nversion=2.8.5\ngroupId=com.google.code.gson\nartifactId=gson\n',
    'play-services-base.properties': 'version=18.0.1\nclient=play-services-base\n',
  },
};

async function startWithOsv() {
  const osv = await startRemote();
  const homeport = await startSetUp({ env: { OSV_API_URL: osv.url } });
  await homeport.configure({ 'scanning.vulnerabilities': true });
  const affecting = {
    [GSON]: { vulns: [{ id: 'GHSA-1' }], next_page_token: 'more' },
    more: { vulns: [{ id: 'OSV-2' }, { id: 'OSV-3' }, { id: 'OSV-4' }] },
    [CORE]: { vulns: [{ id: 'OSV-5' }] },
  };
  osv.answers.set('/v1/querybatch', async (req) => ({
    results: (await json(req)).queries.map(
      (query) => affecting[query.page_token ?? query.package.purl] ?? {},
    ),
  }));
  const critical = [{ type: 'CVSS_V3', score: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H' }];
  osv.answers.set('/v1/vulns/GHSA-1', {
    summary: 'Unsafe',
    aliases: ['CVE-2030-1111'],
    database_specific: { severity: 'MODERATE' },
  });
  osv.answers.set('/v1/vulns/OSV-2', { severity: critical });
  osv.answers.set('/v1/vulns/OSV-3', { withdrawn: '2030-01-01T00:00:00Z' });
  osv.answers.set('/v1/vulns/OSV-4', { severity: [{ score: 'nonsense' }] });
  osv.answers.set('/v1/vulns/OSV-5', { aliases: ['CVE-2030-1111'] });
  return { ...homeport, osv };
}

test('a new APK gets a valid CycloneDX document, and its findings from OSV', async () => {
  const { admin, addUser, runJobs } = await startWithOsv();
  await ok(upload(admin, withLibraries));
  await runJobs();
  const { sbom, cves, ...summary } = await ok(admin.get(SBOM));
  const validator = new Validation.JsonStrictValidator(Spec.Version.v1dot6);
  expect(await validator.validate(JSON.stringify(sbom))).toBeNull();
  expect(sbom.components.map(({ purl, name }) => purl ?? name).sort()).toEqual([
    'lib/x86/libexample.so',
    CORE,
    'pkg:maven/com.google.android.gms/play-services-base@18.0.1',
    GSON,
    'pkg:maven/org.jetbrains.kotlinx/kotlinx-coroutines-core@1.6.4',
  ]);
  expect(summary).toMatchObject({
    status: 'done',
    components_identified: 4,
    components_unversioned: 1,
    counts: { CRITICAL: 1, HIGH: 0, MEDIUM: 1, LOW: 0, UNKNOWN: 1 },
  });
  expect(cves).toMatchObject([
    { id: 'OSV-2', score: 9.8 },
    { id: 'CVE-2030-1111', url: 'https://osv.dev/vulnerability/GHSA-1', components: [GSON, CORE] },
    { id: 'OSV-4', score: null },
  ]);
  expect(await ok(admin.get(`${SBOM}?summary=true`))).toEqual(summary);
  expect(JSON.parse((await admin.get(`${SBOM}/cyclonedx`)).bytes)).toEqual(sbom);
  const member = await addUser('member');
  for (const path of [SBOM, `${SBOM}/cyclonedx`]) {
    expect(await outcome(member.get(path))).toBe('403 not_maintainer');
  }
});

test('when OSV fails, that is an error, and the earlier findings stay', async () => {
  const { admin, osv, runJobs, audit } = await startWithOsv();
  await ok(upload(admin, withLibraries));
  await runJobs();
  osv.answers.set('*', failWith(503));
  await ok(admin.post(`${SBOM}/rescan`));
  await runJobs();
  expect(await ok(admin.get(SBOM))).toMatchObject({
    status: 'error',
    problem: 'OSV answered 503.',
    counts: { CRITICAL: 1 },
  });
  expect(await audit('apk.cve_scan_failed')).toHaveLength(1);

  osv.answers.delete('*');
  await runJobs(7 * DAY_MS);
  expect((await ok(admin.get(SBOM))).status).toBe('done');
  const { items } = await ok(admin.get('/api/me/notifications'));
  expect(items.filter(({ type }) => type === 'vulnerability_found')).toHaveLength(1);
});

test('an APK that shows no library asks OSV nothing, and says so', async () => {
  const { admin, osv, runJobs } = await startWithOsv();
  await ok(upload(admin));
  await runJobs();
  expect(await ok(admin.get(SBOM))).toMatchObject({ status: 'done', components_identified: 0 });
  expect(osv.calls).toEqual([]);
});

test('the scans are off until an admin switches them on', async () => {
  const { admin } = await startSetUp();
  await ok(upload(admin, withLibraries));
  expect(await ok(admin.get(SBOM))).toMatchObject({ enabled: false, status: 'unscanned' });
  expect(await outcome(admin.post(`${SBOM}/rescan`))).toBe('403 feature_disabled');
});
