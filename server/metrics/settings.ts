import { isIP } from 'node:net';
import { z } from 'zod';
import { defineSetting, portInput } from '../platform/settings/setting.ts';

export const metricsEnabled = defineSetting({
  key: 'metrics.enabled',
  variable: 'METRICS_ENABLED',
  schema: z.boolean('Write true, 1 or on.'),
  fallback: false,
  ofThisMachine: true,
  form: { input: 'switch', label: 'Metrics for Prometheus', help: 'On a port of their own.' },
});

export const metricsHost = defineSetting({
  key: 'metrics.host',
  variable: 'METRICS_HOST',
  schema: z
    .string()
    .trim()
    .refine(
      (host) => isIP(host) || host === 'localhost',
      'Write an IP address, such as 127.0.0.1.',
    ),
  fallback: '0.0.0.0',
  ofThisMachine: true,
  form: {
    input: 'text',
    label: 'Listen on',
    help: '0.0.0.0 is your whole network, and 127.0.0.1 this machine alone.',
  },
});

export const metricsPort = defineSetting({
  key: 'metrics.port',
  variable: 'METRICS_PORT',
  schema: z.int().min(0).max(65535),
  fallback: 9090,
  ofThisMachine: true,
  form: {
    ...portInput,
    label: 'Port',
    help: 'Prometheus itself takes 9090, if it runs on this machine.',
  },
});

export const metricsPath = defineSetting({
  key: 'metrics.path',
  variable: 'METRICS_PATH',
  schema: z
    .string()
    .trim()
    .overwrite((path) => path.replace(/^\/?/, '/'))
    .regex(/^[\w/.~-]{1,200}$/, 'Write a path, such as /metrics.'),
  fallback: '/metrics',
  ofThisMachine: true,
  form: { input: 'text', label: 'Path' },
});

export const peerCacheMs = defineSetting({
  key: 'metrics.peerCacheMs',
  variable: 'METRICS_PEER_CACHE_MS',
  schema: z.int().min(0),
  fallback: 30_000,
  form: { input: 'number', label: 'Count the peers at most every', unit: 'ms' },
});

export const TOKEN_VARIABLE = 'METRICS_AUTH_TOKEN';

/** Of the token that the console made. The variable wins over it. */
export const tokenHash = defineSetting({
  key: 'metrics.tokenHash',
  schema: z.string().nullable(),
  fallback: null,
  // A restore leaves the door open, so it must not take the lock away.
  ofThisMachine: true,
});

export const metricsSettings = [
  metricsEnabled,
  metricsHost,
  metricsPort,
  metricsPath,
  peerCacheMs,
  tokenHash,
];
