import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { MB_BYTES, SECOND_MS } from '../../server/platform/units.shared.ts';
import { ok } from '../support/client.ts';
import { hangUp, openReceiver } from '../support/receivers.ts';
import { mb, memoryBytes, ms, race } from './measure.ts';
import { startHomeport } from './servers.ts';

const DESTINATIONS = '/api/v1/admin/notifications';
const DELIVERIES = 1000;
const MAX_SLOWDOWN = 1.2;
const STREAMS = 500;
const MAX_STREAM_BYTES = 50 * MB_BYTES;
const REST_MS = 10 * SECOND_MS;

/** Resolves with the response to the receiver's next post, which is left unanswered. */
const holdNextPost = (receiver) => new Promise((resolve) => (receiver.answer = resolve));

async function delivering(started, { admin }) {
  const open = async () => started.adopt(await openReceiver(), ({ close }) => close());
  const [healthy, dead] = [await open(), await open()];
  const set = (values) => ok(admin.patch('/api/v1/admin/settings', values));
  await set({
    'network.localExceptions': [healthy.host, dead.host],
    'notifications.answerSeconds': 120,
  });
  const add = ({ url: address }) =>
    ok(
      admin.post(DESTINATIONS, {
        name: 'Bench',
        kind: 'standard',
        address,
        events: ['setting.changed'],
      }),
    );
  await add(healthy);

  let changes = 0;
  function contender(withDead) {
    let first, hanging, deadDestination;
    return {
      async prepare() {
        if (withDead) [deadDestination, hanging] = [await add(dead), holdNextPost(dead)];
        first = holdNextPost(healthy);
        for (let left = DELIVERIES; left > 0; left -= 1) {
          await set({ 'storage.reserveMb': (changes += 1) % 2 });
        }
        await hanging;
      },
      async work() {
        let left = DELIVERIES;
        const all = Promise.withResolvers();
        healthy.answer = (response) => response.end(() => (left -= 1) === 0 && all.resolve());
        healthy.answer(await first);
        await all.promise;
      },
      async finish() {
        if (!withDead) return;
        await ok(admin.delete(`${DESTINATIONS}/${deadDestination.id}`));
        hangUp(await hanging);
      },
    };
  }

  const [besideMs, aloneMs] = await race(5, [contender(true), contender(false)]);
  return {
    work: `Make ${DELIVERIES} deliveries while another destination hangs`,
    homeport: ms(besideMs),
    peer: `${ms(aloneMs)} without it`,
    result: `${(besideMs / aloneMs).toFixed(2)} times as long`,
    target: `at most ${MAX_SLOWDOWN}`,
    isMet: besideMs / aloneMs <= MAX_SLOWDOWN,
  };
}

async function streaming(started, { url, admin, serverPid }) {
  await setTimeout(REST_MS);
  const before = memoryBytes(serverPid, 'VmRSS');
  const streams = [];
  while (streams.length < STREAMS) {
    const options = { headers: admin.headers, agent: false };
    const request = get(`${url}/api/me/notifications/stream`, options);
    const [response] = await once(request, 'response');
    if (response.statusCode !== 200) throw new Error(`A stream got ${response.statusCode}.`);
    await once(response, 'data');
    streams.push(started.adopt(response, () => response.destroy()));
  }
  const heard = streams.map((stream) => once(stream, 'data'));
  await ok(admin.post('/api/me/notifications/read-all'));
  await Promise.all(heard);

  const growth = memoryBytes(serverPid, 'VmRSS') - before;
  for (const stream of streams) stream.destroy();
  return {
    work: `Hold ${STREAMS} streams open, and tell each of one event`,
    homeport: mb(before + growth),
    peer: `${mb(before)} with none`,
    result: `${mb(growth)} more`,
    target: `under ${mb(MAX_STREAM_BYTES)}`,
    isMet: growth < MAX_STREAM_BYTES,
  };
}

export default async function* notifying(started) {
  const homeport = await startHomeport(started);
  yield await streaming(started, homeport);
  yield await delivering(started, homeport);
}
