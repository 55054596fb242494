import type { Registry } from 'prom-client';
import type { Context } from '../platform/context.ts';
import { type Reading, readLiveGauges } from './live-gauges.ts';
import { requestCounts } from './requests.ts';
import { storedGauges } from './stored-gauges.ts';

const PREFIX = 'tracker_';

// These watch the process and cannot be stopped, so there is one set however often Homeport restarts.
let processMetrics: Registry | undefined;

async function readStoredGauges({ workers, config, clock }: Context): Promise<[string, Reading][]> {
  const gauges = Object.entries(storedGauges);
  const queries = gauges.map(([, { query }]) => query);
  const results = await workers.run('runCounts', {
    databaseFile: config.databaseFile,
    queries,
    now: clock.now(),
  });
  return gauges.map(([name, { help, label }], index) => {
    const rows = results[index] ?? [];
    if (!label) return [name, { help, values: { value: Number(rows[0]?.[0]) } }];
    const values = label.values.map(
      (value) => [value, Number(rows.find((row) => row[0] === value)?.[1] ?? 0)] as const,
    );
    return [name, { help, label: label.name, values: Object.fromEntries(values) }];
  });
}

export async function scrape(ctx: Context): Promise<{ contentType: string; text: string }> {
  const { collectDefaultMetrics, Counter, Gauge, Registry } = await import('prom-client');
  if (!processMetrics) {
    collectDefaultMetrics({ prefix: PREFIX, register: (processMetrics = new Registry()) });
  }

  const registry = Registry.merge([processMetrics]);
  const registers = [registry];
  for (const [name, { help, label, values }] of [
    ...(await readStoredGauges(ctx)),
    ...Object.entries(await readLiveGauges(ctx)),
  ]) {
    const gauge = new Gauge({
      name: PREFIX + name,
      help,
      labelNames: label ? [label] : [],
      registers,
    });
    for (const [key, value] of Object.entries(values)) {
      gauge.set(label ? { [label]: key } : {}, value);
    }
  }
  const requests = new Counter({
    name: 'app_http_requests_total',
    help: 'Requests since the start.',
    labelNames: ['surface'],
    registers,
  });
  for (const [surface, count] of requestCounts(ctx)) requests.inc({ surface }, count);
  return { contentType: registry.contentType, text: await registry.metrics() };
}
