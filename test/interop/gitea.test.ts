import { expect, test } from 'vitest';
import { makeApk } from '../support/apks/make-apk.ts';
import { ok } from '../support/client.ts';
import { exceptLocally, SOURCE } from '../support/forges.ts';
import { startGitea } from '../support/gitea.ts';
import { startSetUp } from '../support/homeport.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { reindex, versionsSeenBy } from '../support/repository.ts';
import { clockAtToday } from '../support/tls.ts';

const RELEASES = '/repos/octo/app/releases';

describeNeeding([program('gitea')], 'a real Gitea', () => {
  test("a private project's releases reach the index, with a token and over HTTPS", async () => {
    const gitea = await startGitea();
    const project = { name: 'app', description: 'Tide tables', private: true, auto_init: true };
    await gitea.post('/user/repos', project);
    async function release(versionCode, fields = {}) {
      const { id } = await gitea.post(RELEASES, { tag_name: `v${versionCode}`, ...fields });
      await gitea.post(`${RELEASES}/${id}/assets?name=app.apk`, await makeApk({ versionCode }));
    }
    await release(1, { body: '## First\r\nIt **works**.' });

    const { admin, anonymous, runJobs, configure } = await startSetUp({
      clock: clockAtToday(),
      resolveHost: gitea.resolveHost,
    });
    const add = (access_token) =>
      admin.post('/api/v1/apps/from-forge', {
        repository: `${gitea.url}/octo/app/releases`,
        provider: 'gitea',
        access_token,
      });
    const refusal = async (token) => (await add(token)).body.message;
    expect(await refusal(gitea.token)).toMatch(/local exception/);
    await exceptLocally(admin, gitea.url);
    expect(await refusal(gitea.token)).toMatch(/certificate/);
    await configure({ 'network.extraAuthorities': gitea.ca });
    expect(await refusal(undefined)).toMatch(/private and needs an access token/);
    expect(await refusal('0'.repeat(40))).toMatch(/refused the token/);
    expect(await ok(add(gitea.token))).toMatchObject({
      summary: 'Tide tables',
      links: { source_code: `${gitea.url}/octo/app` },
      apks: [{ status: 'published', release_notes: { 'en-US': 'First\nIt works.' } }],
    });

    await runJobs();
    await release(2, { prerelease: true });
    await release(3, { draft: true });
    await ok(admin.post(`${SOURCE}/scan`));
    await runJobs();
    expect((await ok(admin.get(SOURCE))).source).toMatchObject({
      status: 'up_to_date',
      last_release: 'v2',
    });
    await reindex(admin);
    expect(await versionsSeenBy(anonymous)).toEqual(['2 beta', '1']);
  });
});
