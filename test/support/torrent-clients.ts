import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './namespaces.ts';

const PEER_PORT = 51_413;

function run(command, args) {
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  process.once('exit', () => child.kill('SIGKILL'));
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  return { child, ended: once(child, 'close'), output: () => output };
}

function libtorrent(scheme) {
  return ({ ip, folder, torrent }) => {
    const script = join(import.meta.dirname, 'libtorrent-peer.py');
    const { child, output } = run('/usr/bin/python3', [
      script,
      ip,
      PEER_PORT,
      folder,
      torrent,
      scheme,
    ]);
    return {
      isComplete: () => output().includes('complete'),
      async stop() {
        child.stdin.end();
        await until('libtorrent gives its totals', () => output().includes(']'));
        return JSON.parse(output().trim().split('\n').at(-1));
      },
    };
  };
}

function aria2({ ip, folder, torrent }) {
  const log = `${folder}.log`;
  writeFileSync(log, '');
  const logged = () => readFileSync(log, 'utf8');
  const options = {
    ...{ 'enable-dht': false, 'enable-dht6': false, 'bt-enable-lpd': false },
    ...{ 'enable-peer-exchange': false, 'disable-ipv6': true, interface: ip },
    ...{ 'listen-port': PEER_PORT, dir: folder, 'check-integrity': true, 'seed-ratio': '0.0' },
    ...{ log, 'log-level': 'info' },
  };
  const args = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const { child, ended } = run('aria2c', ['--no-conf', ...args, torrent]);
  return {
    isComplete: () => logged().includes('event=completed'),
    /** It shows exact totals only in the announce that it logs. */
    async stop() {
      child.kill('SIGINT');
      await ended;
      const [, up, down] = /uploaded=(\d+)&downloaded=(\d+)\S*event=stopped/.exec(logged());
      return [Number(up), Number(down)];
    },
  };
}

async function transmission({ ip, folder, torrent }) {
  const settings = {
    ...{ 'dht-enabled': false, 'lpd-enabled': false, 'pex-enabled': false, 'utp-enabled': false },
    ...{ 'port-forwarding-enabled': false, 'bind-address-ipv4': ip, 'bind-address-ipv6': '::1' },
    ...{ 'peer-port': PEER_PORT, 'download-dir': folder, 'message-level': 0 },
    ...{ 'rpc-bind-address': ip, 'rpc-whitelist-enabled': false },
  };
  mkdirSync(`${folder}.settings`);
  writeFileSync(`${folder}.settings/settings.json`, JSON.stringify(settings));
  run('transmission-daemon', ['--foreground', '--config-dir', `${folder}.settings`]);

  const url = `http://${ip}:9091/transmission/rpc`;
  const session = 'x-transmission-session-id';
  await until('Transmission listens', () => fetch(url).catch(() => undefined));
  const headers = { [session]: (await fetch(url)).headers.get(session) };
  async function call(method, args = {}) {
    const body = JSON.stringify({ method, arguments: args });
    return (await (await fetch(url, { method: 'POST', headers, body })).json()).arguments;
  }
  const fields = ['percentDone', 'uploadedEver', 'downloadedEver'];
  const state = async () => (await call('torrent-get', { fields })).torrents[0];

  await call('torrent-add', { filename: torrent });
  return {
    isComplete: async () => (await state()).percentDone === 1,
    async stop() {
      await call('torrent-stop');
      const { uploadedEver, downloadedEver } = await state();
      return [uploadedEver, downloadedEver];
    },
  };
}

/**
 * Each starts a real client on `ip`, with DHT, local discovery and port mapping off, until this
 * process ends. `stop` gives the bytes up and down by the client's own count.
 */
export const torrentClients = {
  libtorrent: libtorrent('http'),
  'libtorrent over UDP': libtorrent('udp'),
  aria2,
  Transmission: transmission,
};
