// Mutates inputs for one parser, and keeps those that reach code which none had reached before.
import { Session } from 'node:inspector/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { seededRandom } from '../extent.ts';

const BATCH = 32;
/** A batch hides how often each of its inputs runs a block, so one in so many is taken apart. */
const CLOSE_LOOK_EVERY = 32;
const MAX_BYTES = 64 * 1024;
const awkward = [
  [0],
  [0x80],
  [0xff],
  [0, 0, 0, 0],
  [0xff, 0xff, 0xff, 0x7f],
  [0xff, 0xff, 0xff, 0xff],
  '-',
  '9'.repeat(20),
  '\r\n',
  'le',
  'i0e',
  '%',
];

const { name, seconds, folder, current } = workerData;
const random = seededRandom();
const below = (limit) => Math.floor(random() * limit);
const oneOf = (list) => list[below(list.length)];

// Code that was compiled before this is not counted by block.
const session = new Session();
session.connect();
await session.post('Profiler.enable');
await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
const { seeds, read, words = [], refusals = [] } = (await import('./targets.ts')).targets[name];
const corpus = await seeds();
const seedCount = corpus.length;
// A seed that is refused would leave all behind that refusal untried.
for (const seed of corpus) await read(Buffer.from(seed), folder);

function mutate(bytes) {
  const [at, length] = [below(bytes.length + 1), 1 + below(oneOf([4, 64]))];
  const splice = (removed, added) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]);
  const run = oneOf(words.length > 0 && random() < 0.5 ? words : awkward);
  return oneOf([
    () => splice(1, [below(256)]),
    () => splice(1, [bytes[at] ^ (1 << below(8))]),
    () => splice(1, [bytes[at] + below(9) - 4]),
    () => splice(run.length, run),
    () => splice(0, run),
    () => splice(length, []),
    () =>
      splice(oneOf([0, length]), oneOf(corpus).subarray(below(bytes.length)).subarray(0, length)),
  ])().subarray(0, MAX_BYTES);
}

async function tryOne(bytes) {
  // For the test to find, if this thread hangs or runs out of memory.
  const shared = Buffer.from(current);
  shared.writeUInt32LE(bytes.copy(shared, 4));
  try {
    await read(Buffer.from(bytes), folder);
  } catch (error) {
    if (error.name !== 'HomeportError' && !refusals.includes(error.name)) throw error;
  }
}

const reached = new Set();
/** `grade` says which numbers of times count as alike. */
async function hasReachedMore(grade) {
  const before = reached.size;
  for (const { url, functions } of (await session.post('Profiler.takePreciseCoverage')).result) {
    if (url.includes('/test/') || !url.endsWith('.ts')) continue;
    for (const { startOffset, count } of functions.flatMap(({ ranges }) => ranges)) {
      reached.add(`${url} ${startOffset} ${grade(count)}`);
    }
  }
  return reached.size > before;
}

// A busy machine makes a run longer, and no shallower.
const before = process.threadCpuUsage();
function secondsSpent() {
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1e6;
}

for (let runs = 0; secondsSpent() < seconds; runs += BATCH) {
  const batch = Array.from({ length: BATCH }, () =>
    Array.from({ length: 1 + below(3) }).reduce(mutate, oneOf(corpus)),
  );
  for (const bytes of batch) await tryOne(bytes);
  // Taking coverage costs more than a parser does, so inputs are only looked at one by one for news.
  if ((await hasReachedMore(Boolean)) || below(CLOSE_LOOK_EVERY) === 0) {
    for (const bytes of batch) {
      await tryOne(bytes);
      if (await hasReachedMore(Math.clz32)) corpus.push(bytes);
    }
  }
  parentPort.postMessage({ runs: runs + BATCH, kept: corpus.length - seedCount });
}
