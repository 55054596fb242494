import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import { startHomeport } from '../../server/app.ts';
import { systemActor } from '../../server/platform/actor.ts';
import { transact } from '../../server/platform/database/transaction.ts';
import { changeSetting } from '../../server/platform/settings/settings.ts';
import { MB_BYTES } from '../../server/platform/units.shared.ts';
import { sweepObligations } from '../../server/tracker/hit-and-run/judge.ts';
import { graceHours, hnrEnabled } from '../../server/tracker/hit-and-run/obligations.ts';
import { payForSeeding } from '../../server/tracker/points/module.ts';
import { recomputeRoles } from '../../server/tracker/roles/engine.ts';
import { ok } from '../support/client.ts';
import { fill, perSecond, startOwnTracker } from './announce.ts';
import { announceOverHttp, announceOverUdp } from './announce-load.ts';
import { stockTracker } from './library.ts';
import { ms, race, ratesOver } from './measure.ts';
import { account, temporaryFolder } from './servers.ts';

const TURNS = 9;
const DOWNLOADS_PER_MEMBER = 3;

async function switchAll({ admin }, enabled) {
  await ok(
    admin.put('/api/admin/settings', { 'antiCheat.enabled': enabled, 'hnr.enabled': enabled }),
  );
  for (const kind of ['seeding', 'seeding_age', 'seeding_rarity', 'first_seeder']) {
    await ok(admin.patch(`/api/admin/bonus-rules/rule/${kind}`, { enabled }));
  }
  await ok(admin.patch('/api/admin/bonus-events/1', { enabled }));
}

/** One server, with all switched off and on in turn. */
export async function* announcing(started) {
  const tracker = await startOwnTracker(started, 1000);
  await ok(
    tracker.admin.post('/api/admin/bonus-events', {
      title: 'Half',
      type: 'silverleech',
      endsAt: '2999-01-01',
    }),
  );
  // Large enough for each upload to be examined.
  const { crowd } = await fill(
    tracker,
    Object.assign(tracker.newCrowd(), { bytesPerRound: 2 * MB_BYTES }),
  );

  for (const [transport, announce] of [
    ['HTTP', announceOverHttp],
    ['UDP', announceOverUdp],
  ]) {
    const turns = Array.from({ length: TURNS }, () => []);
    for (const [turn, rates] of turns.entries()) {
      for (const isOn of turn % 2 ? [true, false] : [false, true]) {
        await switchAll(tracker, isOn);
        rates[Number(isOn)] = await announce(tracker, crowd, { seconds: 2 });
        await tracker.status();
        await setTimeout(300);
      }
    }
    const [off, on] = ratesOver(turns);
    yield {
      work: `${transport} announces with points, an event, hit-and-run and anti-cheat`,
      homeport: perSecond(on.rate),
      peer: `${perSecond(off.rate)} with all of them off`,
      result: `${on.share.toFixed(2)} of the rate`,
      target: '0.9',
      isMet: on.share >= 0.9,
    };
  }
}

/** In this process, whose event loop can be watched. */
async function startSite(started, members) {
  const env = {
    HOMEPORT_DATA_DIR: temporaryFolder(started),
    APP_BIND_ADDRESS: '127.0.0.1:0',
    TRACKER_UDP_BIND: 'off',
    HOMEPORT_ADMIN_USERNAME: account.username,
    HOMEPORT_ADMIN_PASSWORD: account.password,
  };
  await stockTracker(env, { members, torrents: DOWNLOADS_PER_MEMBER });
  const { ctx } = started.adopt(await startHomeport({ env }), (homeport) => homeport.stop());
  await transact(ctx, async (tx) => {
    await changeSetting(tx, systemActor, hnrEnabled, true);
    await changeSetting(tx, systemActor, graceHours, 2);
    await sql`
      insert into transfers (torrent_id, user_id, raw_downloaded, completed_at, started_at)
      select torrents.id, users.id, size, 1, ${tx.clock.now() + 1000} from torrents, users`.execute(
      tx.db,
    );
    const rules = JSON.stringify({
      combinator: 'and',
      conditions: [{ field: 'hnrCount', comparator: 'eq', value: 0 }],
    });
    await sql`insert into roles values (1, 'Fair', '#000', null, 1, 0, 'auto', ${rules}, 0)`.execute(
      tx.db,
    );
  });
  return ctx;
}

/** Each with what undoes it, so that every member has something to be done in every turn. */
const sweeps = [
  ['points', payForSeeding, 'update tracker_members set accrued_points = 5.5'],
  ['roles', recomputeRoles, 'delete from user_roles'],
  ['hit-and-run', sweepObligations, 'delete from obligations'],
];

export async function* sweeping(started) {
  const sites = [await startSite(started, 1000), await startSite(started, 10_000)];
  for (const [name, job, undo] of sweeps) {
    const stalls = [];
    const delay = monitorEventLoopDelay({ resolution: 1 });
    const [small, large] = await race(
      3,
      sites.map((ctx) => ({
        async prepare() {
          await sql.raw(undo).execute(ctx.db);
          await setTimeout(50);
          delay.enable();
        },
        work: () => job.run(ctx, {}),
        finish() {
          delay.disable();
          if (ctx === sites[1]) stalls.push(delay.max / 1e6);
          delay.reset();
        },
      })),
    );
    const stall = Math.max(...stalls);
    yield {
      work: `A sweep of ${name} over 10,000 members`,
      homeport: `${ms(large)}, holding the event loop for at most ${ms(stall)}`,
      peer: `${ms(small)} over 1,000`,
      result: `${(large / small).toFixed(1)} times as long`,
      target: 'at most 12 times, and 50 ms',
      isMet: large / small <= 12 && stall <= 50,
    };
  }
}
