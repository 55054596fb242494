// A program, run in a network namespace of its own: one client seeds to another through Homeport.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, ok } from './client.ts';
import { run, until } from './namespaces.ts';
import { spawnServer } from './server-process.ts';
import { torrentClients } from './torrent-clients.ts';

const { dataDir, folder, adminKey, size, seeder, leecher, isFreeleech } = JSON.parse(
  process.argv[2],
);

// Transmission dials no peer on 127.x, so everyone gets an address that looks like a LAN's.
const [TRACKER_IP, SEEDER_IP, LEECHER_IP] = ['10.99.0.1', '10.99.0.2', '10.99.0.3'];
run('ip link set lo up');
for (const ip of [TRACKER_IP, SEEDER_IP, LEECHER_IP]) {
  run(`ip addr add ${ip}/32 dev lo`);
}

const server = await spawnServer({
  HOMEPORT_DATA_DIR: dataDir,
  APP_BIND_ADDRESS: `${TRACKER_IP}:8420`,
  TRACKER_UDP_BIND: `${TRACKER_IP}:6969`,
});
process.once('exit', () => void server.stop('SIGKILL'));
const clientOf = (key) => new Client(server.url).bearer(key);
const admin = clientOf(adminKey);
const status = () => ok(admin.get('/api/admin/debug/tracker-status'));

const content = randomBytes(size);
for (const side of ['seeder', 'leecher']) mkdirSync(join(folder, side));
writeFileSync(join(folder, 'seeder/content'), content);
execFileSync('mktorrent', ['-l', '15', '-o', 'public.torrent', 'seeder/content'], { cwd: folder });
const made = readFileSync(join(folder, 'public.torrent'));
const { infoHash } = await ok(
  clientOf(seeder.key).upload('/api/torrents', made, { categoryId: 'other' }),
);
await ok(admin.post(`/api/mod/torrents/${infoHash}/approve`));

if (isFreeleech) {
  await ok(
    admin.post('/api/admin/bonus-events', {
      title: 'Free',
      type: 'freeleech',
      endsAt: '2999-01-01',
    }),
  );
  await ok(admin.patch('/api/admin/bonus-rules/rule/seeding', { points: 10_000 }));
}

async function start(side, { key, client }, ip) {
  const torrent = join(folder, `${side}.torrent`);
  writeFileSync(torrent, (await clientOf(key).get(`/api/torrents/${infoHash}/download`)).bytes);
  return torrentClients[client]({ ip, folder: join(folder, side), torrent });
}

const seeding = await start('seeder', seeder, SEEDER_IP);
await until('the seeder has announced', async () => (await status()).seeders === 1);
const leeching = await start('leecher', leecher, LEECHER_IP);
await until('the leecher has the content', leeching.isComplete);
const reported = { leecher: await leeching.stop(), seeder: await seeding.stop() };
await until('both have said that they stopped', async () => (await status()).peers === 0);

async function booked({ key }) {
  const { uploaded, downloaded } = await ok(clientOf(key).get('/api/me'));
  return [uploaded, downloaded];
}
const { announces } = await status();
console.log(
  JSON.stringify({
    isIntact: readFileSync(join(folder, 'leecher/content')).equals(content),
    reported,
    booked: { leecher: await booked(leecher), seeder: await booked(seeder) },
    seederEarned: (await ok(clientOf(seeder.key).get('/api/me'))).bonusPoints > 0,
    flags: (await ok(admin.get('/api/mod/anti-cheat/flags'))).total,
    snatches: (await ok(admin.get(`/api/torrents/${infoHash}`))).snatches,
    acceptedOver: Object.keys(announces).filter((transport) => announces[transport].accepted > 0),
  }),
);
process.exit();
