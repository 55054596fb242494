// A program, run in a network namespace of its own. It makes a second one, as a device on its LAN.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Client, ok } from './client.ts';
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

const device = spawn('unshare', ['-n', 'sh', '-c', 'echo ready; exec cat']);
await once(device.stdout, 'data');
const enter = `nsenter -n -t ${device.pid}`;
function run(line, ...rest) {
  const [command, ...args] = line.split(' ');
  return execFileSync(command, [...args, ...rest], { encoding: 'utf8', timeout: 30_000 }).trim();
}
const inside = (line, ...rest) => run(`${enter} ${line}`, ...rest);
const curl = (...args) => inside('curl -sSf --noproxy *', ...args);
const resolve = (name) => inside(process.execPath, '-e', RESOLVE, name);

function getSecurely(host, ip, path, ...args) {
  const route = ['--connect-to', `::${ip}:`];
  return JSON.parse(curl('--cacert', caFile, ...route, ...args, `https://${host}:8443${path}`));
}
const indexAddress = (host, ip) =>
  getSecurely(host, ip, '/apprepo/repo/index-v2.json').repo.address;

async function until(read) {
  for (let tries = 0; tries < 600; tries++) {
    const value = await read();
    if (value) return value;
    await setTimeout(50);
  }
  throw new Error(`It never came true: ${read}`);
}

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
const localName = () => until(async () => (await status()).local_name.name);
const seen = {};

run('ip link set lo up');
const server = await serve(dataDir, { env: { TRACKER_UDP_BIND: undefined } });
await change({ 'network.https': true });
await change({ 'network.lanAccess': true });
seen.offline = (await status()).local_name;

run(`ip link add eth0 type veth peer name eth0 netns ${device.pid}`);
run(`ip addr add ${FIRST_IP}/24 dev eth0`);
run('ip link set eth0 up');
inside('ip addr add 192.168.77.2/24 dev eth0');
inside('ip link set lo up');
inside('ip link set eth0 up');
inside('ip route add 224.0.0.0/4 dev eth0');
await until(async () => (await lookNow()).lan_address);
await ok(admin.delete('/api/v1/admin/network/address-change'));
await localName();
seen.visitorAtFirst = (await status()).last_visit;
curl('-H', 'Connection: close', `http://${FIRST_IP}:8420/announce?passkey=none`);
seen.announcer = (await status()).last_visit.address;

writeFileSync(caFile, curl(`http://${FIRST_IP}:8420/api/v1/network/ca.crt`));
seen.resolved = resolve('homeport.local');
await until(() => indexAddress('homeport.local', FIRST_IP).includes(FIRST_IP));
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
await until(() => indexAddress(SECOND_IP, SECOND_IP).includes(SECOND_IP));
seen.secondName = await localName();
seen.secondResolved = resolve(seen.secondName);
await until(async () => (await status()).https.urls.some((url) => url.includes(seen.secondName)));
seen.secondIndex = indexAddress(seen.secondName, SECOND_IP);
const audit = await ok(admin.get('/api/v1/admin/audit?action=network.address_changed'));
seen.audited = audit.items[0].detail;

await change({ 'network.lanAccess': false });
const { local_name, https, last_visit } = await status();
seen.closed = { name: local_name.name, urls: https.urls, visitor: last_visit.address };
seen.curlExit = await once(
  spawn('nsenter', ['-n', '-t', device.pid, 'curl', '--noproxy', '*', `https://${SECOND_IP}:8443`]),
  'exit',
).then(([code]) => code);
seen.exitCode = await server.stop();
console.log(JSON.stringify(seen));
process.exit();
