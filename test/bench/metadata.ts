import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { startHomeport as startInProcess } from '../../server/app.ts';
import { transact } from '../../server/platform/database/transaction.ts';
import { Client, ok } from '../support/client.ts';
import { addWorks, WORDS } from './library.ts';
import { ms, race, shareOfRate, timesAsLong } from './measure.ts';
import { compareRates } from './request-rate.ts';
import { startHomeport, startPeer, temporaryFolder } from './servers.ts';

const showOf = (tvdbId) => ({
  tvdbId,
  title: 'Tide Tables',
  episodes: Array.from({ length: 100 }, (_, at) => ({
    tvdbId: at + 1,
    seasonNumber: 1 + Math.floor(at / 20),
    episodeNumber: 1 + (at % 20),
    title: `${WORDS[at % WORDS.length]} ${at}`,
    overview: WORDS.join(' ').repeat(2),
    airDate: '2020-01-01',
    image: `https://pictures.example/banners/episodes/${tvdbId}/${at}.jpg`,
  })),
});

/** A series API that has every series, and finds nothing by words. */
async function startSource(started) {
  const fetches = [];
  const server = createServer(({ url }, res) => {
    const [, id] = /shows\/eng\/(\d+)/.exec(url) ?? [];
    if (id) fetches.push(Number(id));
    setTimeout(() => res.end(JSON.stringify(id ? showOf(Number(id)) : [])), id ? 100 : 0);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  started.defer(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { fetches, env: { APP_SERIES_SOURCE_URL: url, APP_FILM_SOURCE_URL: url } };
}

async function startWithWorks(started, source, count) {
  const homeport = await startHomeport(started, source.env, async (env) => {
    const { ctx, stop } = await startInProcess({ env });
    await transact(ctx, (tx) => addWorks(tx, count));
    await stop();
  });
  const sources = (await ok(homeport.admin.get('/api/v1/admin/sources'))).items;
  const others = sources.filter(({ name }) => name !== 'seriesApi');
  const switchedOff = Object.fromEntries(
    others.map(({ name }) => [`sources.${name}.enabled`, false]),
  );
  await ok(homeport.admin.put('/api/admin/settings', switchedOff));
  return new Client(homeport.url);
}

async function servingRate(started, homeport, path) {
  const { bytes } = await homeport.get(path);
  const answerFile = join(temporaryFolder(started), 'answer');
  writeFileSync(answerFile, bytes);
  const bare = await startPeer(started, 'fixed-answer.js', answerFile);
  const [peer, own] = await compareRates([new Client(bare.url), homeport], path);
  return {
    work: `Serve a held series of 100 episodes (${Math.round(bytes.length / 1024)} KB)`,
    homeport: `${own.rate} a second`,
    peer: `${peer.rate} a second for a bare Node server`,
    ...shareOfRate(own.share, 0.7),
  };
}

export default async function* serving(started) {
  const source = await startSource(started);
  const catalogues = [
    await startWithWorks(started, source, 5000),
    await startWithWorks(started, source, 50_000),
  ];

  const unheld = '/v1/tvdb/shows/en/900000';
  await Promise.all(Array.from({ length: 200 }, () => ok(catalogues[0].get(unheld))));
  yield {
    work: '200 requests at once for a series that is not held',
    homeport: `${source.fetches.length} from the source`,
    peer: 'none',
    result: `${source.fetches.length} fetched`,
    target: 'one fetch',
    isMet: source.fetches.length === 1,
  };
  yield await servingRate(started, catalogues[0], unheld);

  // Another series each time, so that no answer comes from memory.
  let id = 0;
  const paths = {
    lookup: () => `/v1/tvdb/shows/en/${(id += 1)}`,
    search: () => '/v1/tvdb/search/en/?term=harbour',
  };
  for (const [name, pathOf] of Object.entries(paths)) {
    const [small, large] = await race(
      9,
      catalogues.map((each) => ({ work: () => ok(each.get(pathOf())), repeats: 9 })),
    );
    yield {
      work: `One ${name}, with 50,000 works held`,
      homeport: ms(large),
      peer: `${ms(small)} with 5,000`,
      ...timesAsLong(large, small, 2),
    };
  }
}
