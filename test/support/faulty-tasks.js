// Stands in for the workers' task table, with each way in which a worker can go wrong.

const neverAnswer = () => new Promise(() => {});

function throwNow() {
  throw new Error('A bug.');
}

const tasks = {
  echo: (input) => input,
  exit: () => process.exit(1),
  neverAnswer,
  throwNow,
  throwLater() {
    setTimeout(throwNow);
    return neverAnswer();
  },
  spin() {
    for (;;);
  },
};

export default async function runTask({ name, input }) {
  return { ok: true, output: await (tasks[name] ?? tasks.exit)(input) };
}
