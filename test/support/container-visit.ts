// A program, run in a network namespace of its own. It makes a second one, as a container has.
import { Client, ok } from './client.ts';
import { addNamespace, run } from './namespaces.ts';
import { spawnServer } from './server-process.ts';

const [dataDir, adminKey] = process.argv.slice(2);
const HOST_IP = '172.30.0.1';

const { pid, inside } = await addNamespace();

run('ip link set lo up');
run(`ip link add docker0 type veth peer name eth0 netns ${pid}`);
run(`ip addr add ${HOST_IP}/24 dev docker0`);
run('ip link set docker0 up');
inside('ip addr add 172.30.0.2/24 dev eth0');
inside('ip link set eth0 up');

const server = await spawnServer({ HOMEPORT_DATA_DIR: dataDir, APP_BIND_ADDRESS: '0.0.0.0:8420' });
process.once('exit', () => void server.stop('SIGKILL'));
const admin = new Client('http://127.0.0.1:8420').bearer(adminKey);
const get = (url) =>
  inside(`curl -sS --noproxy * --resolve host.docker.internal:8420:${HOST_IP}`, url);
const getShow = () => JSON.parse(get('http://host.docker.internal:8420/v1/tvdb/shows/en/7'));

const refusal = getShow().code;
const [{ ip: caller }] = (await ok(admin.get('/api/v1/admin/clients/callers'))).items;
await ok(admin.post('/api/v1/admin/clients/addresses', { range: caller }));
const { title, images } = getShow();
const poster = get(images[0].url).toString('latin1', 1, 4);
console.log(
  JSON.stringify({ refusal, caller, title, posterHost: new URL(images[0].url).host, poster }),
);
process.exit();
