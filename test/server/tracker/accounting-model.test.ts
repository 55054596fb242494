import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok } from '../../support/client.ts';
import { crashedCopyOf } from '../../support/scratch.ts';
import { addTorrent, announce, onto, startSwarm, totalsOf } from '../../support/tracker.ts';

const CLIENTS = 3;

const client = fc.nat(CLIENTS - 1);
const bytes = fc.tuple(fc.nat(5000), fc.nat(5000));
const step = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const steps = fc.array(
  fc.oneof(
    { weight: 10, arbitrary: step('report', { client, bytes }) },
    { weight: 2, arbitrary: step('report', { client, bytes, event: fc.constant('completed') }) },
    { weight: 3, arbitrary: step('report', { client, bytes, event: fc.constant('stopped') }) },
    { weight: 6, arbitrary: step('copy', { client, back: fc.nat(5) }) },
    { weight: 3, arbitrary: step('restartClient', { client, keepsId: fc.boolean() }) },
    { weight: 2, arbitrary: step('wait', { minutes: fc.nat(200) }) },
    { weight: 2, arbitrary: step('crash') },
    { weight: 1, arbitrary: step('restartServer') },
  ),
  { minLength: 15, maxLength: 40 },
);

const plus = (a, b, sign = 1) => [a[0] + sign * b[0], a[1] + sign * b[1]];

/** What honest clients have reported, kept with none of the product's reasoning. */
class Model {
  reported = [0, 0];
  /** The one loss allowed: plain announces before a crash, whose client restarts before its next. */
  mayBeLost = [0, 0];
  runs = Array.from({ length: CLIENTS }, () => undefined);
  #ids = 0;

  start(index, keepsId) {
    const former = this.runs[index];
    if (former?.atRisk) this.mayBeLost = plus(this.mayBeLost, former.atRisk);
    const peer = former && keepsId ? former.peer : String((this.#ids += 1));
    this.runs[index] = { peer, port: 1000 + index, counters: [0, 0], unsaved: [0, 0], sent: [] };
    return this.report(index, [0, 0], 'started');
  }

  report(index, added, event) {
    const run = this.runs[index];
    run.counters = plus(run.counters, added);
    this.reported = plus(this.reported, added);
    run.unsaved = event ? [0, 0] : plus(run.unsaved, added);
    run.atRisk = undefined;
    run.isStopped = event === 'stopped';
    const [uploaded, downloaded] = run.counters;
    run.sent.push({ peer: run.peer, port: run.port, left: 1, uploaded, downloaded, event });
    return run.sent.at(-1);
  }

  /**
   * A late `started` cannot be told from a restart. Nor, after `stopped`, can an announce older than
   * the one before it be told from a resume without `started`, as Transmission's are.
   */
  copy(index, back) {
    const { sent, isStopped } = this.runs[index];
    const late = sent.length === 1 ? sent : sent.slice(1).slice(isStopped ? -2 : 0);
    const message = late.at(-1 - (back % late.length));
    const isLikeResume = isStopped && !message.event && message.uploaded + message.downloaded === 0;
    return isLikeResume ? sent.at(-1) : message;
  }

  crash() {
    for (const run of this.runs) if (run) run.atRisk = run.unsaved;
  }
}

test('no byte is counted twice, and none is lost but in the one case allowed', async () => {
  let homeport = await startSwarm({ env: { RATE_LIMITS: 'off' } });
  const { maya } = homeport;
  const member = () => onto(homeport, maya);

  async function crash() {
    homeport = await homeport.restart({ dataDir: crashedCopyOf(homeport.dataDir) });
  }

  let round = 0;
  async function play(plan) {
    const hash = await addTorrent(homeport.admin, `round ${(round += 1)}`);
    const before = await totalsOf(member());
    const model = new Model();
    const send = async (message) =>
      expect((await announce(member(), hash, message)).failure).toBeUndefined();

    for (const { kind, client: index, ...given } of plan) {
      const run = model.runs[index];
      if (kind === 'wait') homeport.clock.advance(given.minutes * MINUTE_MS);
      else if (kind === 'restartServer') homeport = await homeport.restart();
      else if (kind === 'crash') await crash().then(() => model.crash());
      else if (kind === 'copy' && run) await send(model.copy(index, given.back));
      else if (kind === 'restartClient' || !run || run.isStopped) {
        await send(model.start(index, given.keepsId));
      } else await send(model.report(index, given.bytes, given.event));
    }
    for (const [index, run] of model.runs.entries()) {
      if (run && !run.isStopped) await send(model.report(index, [0, 0], 'stopped'));
    }

    const booked = plus(await totalsOf(member()), before, -1);
    const missing = plus(model.reported, booked, -1);
    for (const side of [0, 1]) {
      expect(missing[side]).toBeGreaterThanOrEqual(0);
      expect(missing[side]).toBeLessThanOrEqual(model.mayBeLost[side]);
    }
    const { items } = await ok(member().get('/api/me/downloads?limit=1'));
    if (model.runs.some(Boolean)) expect([items[0].uploaded, items[0].downloaded]).toEqual(booked);
  }

  await fc.assert(fc.asyncProperty(steps, play), { seed: 1, numRuns: 15, endOnFailure: true });
});
