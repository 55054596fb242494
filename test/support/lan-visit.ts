// A program, run in a network namespace of its own. It makes a second one, as a device on its LAN.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, ok } from './client.ts';
import { addNamespace, run, until } from './namespaces.ts';
import { spawnServer } from './server-process.ts';

const [dataDir, rivalDir, adminKey] = process.argv.slice(2);
const [FIRST_IP, SECOND_IP] = ['192.168.77.10', '192.168.77.11'];
const caFile = join(dataDir, 'downloaded.crt');

/** Asks for a name's address as a one-shot multicast DNS query does, and prints it. */
const RESOLVE = `
const socket = require('node:dgram').createSocket('udp4');
const labels = process.argv[1].split('.').flatMap((label) => [label.length, ...Buffer.from(label)]);
const query = Buffer.from([0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, ...labels, 0, 0, 1, 0, 1]);
setInterval(() => socket.send(query, 5353, '224.0.0.251'), 100);
socket.on('message', (answer) => {
  const length = answer.indexOf(Buffer.from([0, 4]), query.length);
  console.log(answer.subarray(length + 2, length + 6).join('.'));
  process.exit();
});`;

const { pid, enter, inside } = await addNamespace();
const curl = (...args) => inside('curl -sSf --noproxy *', ...args);
const resolve = (name) => String(inside(process.execPath, '-e', RESOLVE, name)).trim();

function getSecurely(host, ip, path, ...args) {
  const route = ['--connect-to', `::${ip}:`];
  return JSON.parse(curl('--cacert', caFile, ...route, ...args, `https://${host}:8443${path}`));
}
const indexAddress = (host, ip) =>
  getSecurely(host, ip, '/apprepo/repo/index-v2.json').repo.address;

async function serve(folder, options = {}) {
  const env = { APP_BIND_ADDRESS: undefined, APP_MDNS: 'on', RATE_LIMITS: 'off', ...options.env };
  const server = await spawnServer({ HOMEPORT_DATA_DIR: folder, ...env }, options);
  process.once('exit', () => void server.stop('SIGKILL'));
  return server;
}

const admin = new Client('http://127.0.0.1:8420').bearer(adminKey);
const change = (values) => ok(admin.patch('/api/v1/admin/settings', values));
const status = () => ok(admin.get('/api/v1/admin/network'));
const lookNow = () => ok(admin.post('/api/v1/admin/network/retry'));
const localName = () => until('it has a local name', async () => (await status()).local_name.name);
const seen = {};

run('ip link set lo up');
const server = await serve(dataDir, { env: { TRACKER_UDP_BIND: undefined } });
await change({ 'network.https': true });
await change({ 'network.lanAccess': true });
seen.offline = (await status()).local_name;

run(`ip link add eth0 type veth peer name eth0 netns ${pid}`);
run(`ip addr add ${FIRST_IP}/24 dev eth0`);
run('ip link set eth0 up');
inside('ip addr add 192.168.77.2/24 dev eth0');
inside('ip link set lo up');
inside('ip link set eth0 up');
inside('ip route add 224.0.0.0/4 dev eth0');
await until('it finds its address', async () => (await lookNow()).lan_address);
await ok(admin.delete('/api/v1/admin/network/address-change'));
await localName();
seen.visitorAtFirst = (await status()).last_visit;
curl('-H', 'Connection: close', `http://${FIRST_IP}:8420/announce?passkey=none`);
seen.announcer = (await status()).last_visit.address;

writeFileSync(caFile, curl(`http://${FIRST_IP}:8420/api/v1/network/ca.crt`));
seen.resolved = resolve('homeport.local');
await until('the index has that address', () =>
  indexAddress('homeport.local', FIRST_IP).includes(FIRST_IP),
);
seen.index = indexAddress(FIRST_IP, FIRST_IP);
seen.urls = (await status()).https.urls;
const asAdmin = ['-H', `Authorization: Bearer ${adminKey}`];
const trackerStatus = '/api/admin/debug/tracker-status';
seen.announce = getSecurely('homeport.local', FIRST_IP, trackerStatus, ...asAdmin).announceUrls;

// While Homeport has no address, another one starts on the device and takes the name.
run(`ip addr del ${FIRST_IP}/24 dev eth0`);
seen.whileOffline = (await lookNow()).base_url;
const node = [...enter.split(' '), process.execPath];
await serve(rivalDir, { node, env: { APP_BIND_ADDRESS: '0.0.0.0:8420' } });
resolve('homeport.local');

run(`ip addr add ${SECOND_IP}/24 dev eth0`);
seen.change = (await lookNow()).address_change;
await until('the index has the second address', () =>
  indexAddress(SECOND_IP, SECOND_IP).includes(SECOND_IP),
);
seen.secondName = await localName();
seen.secondResolved = resolve(seen.secondName);
await until('HTTPS has the second name', async () =>
  (await status()).https.urls.some((url) => url.includes(seen.secondName)),
);
seen.secondIndex = indexAddress(seen.secondName, SECOND_IP);
const audit = await ok(admin.get('/api/v1/admin/audit?action=network.address_changed'));
seen.audited = audit.items[0].detail;

await change({ 'network.lanAccess': false });
const { local_name, https, last_visit } = await status();
seen.closed = { name: local_name.name, urls: https.urls, visitor: last_visit.address };
seen.curlExit = await once(
  spawn('nsenter', ['-n', '-t', pid, 'curl', '--noproxy', '*', `https://${SECOND_IP}:8443`]),
  'exit',
).then(([code]) => code);
seen.exitCode = await server.stop();
console.log(JSON.stringify(seen));
process.exit();
