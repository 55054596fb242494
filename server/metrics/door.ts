import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { BindAddress } from '../platform/config.ts';
import { type Context, inMemory } from '../platform/context.ts';
import { readVariable } from '../platform/data-dir.shared.ts';
import { messageOf, systemCodeOf } from '../platform/errors.shared.ts';
import { SideDoor } from '../platform/network/side-door.ts';
import { hashToken, isSameSecret } from '../platform/secrets.ts';
import { SECOND_MS } from '../platform/units.shared.ts';
import { scrape } from './scrape.ts';
import {
  metricsEnabled,
  metricsHost,
  metricsPath,
  metricsPort,
  TOKEN_VARIABLE,
  tokenHash,
} from './settings.ts';

const HEALTH_PATHS = ['/healthz', '/-/healthy'];

export const fixedToken = ({ config }: Context) => readVariable(config.env, TOKEN_VARIABLE);

function isAdmitted(ctx: Context, { headers }: IncomingMessage): boolean {
  const fixed = fixedToken(ctx);
  const expected = fixed ? hashToken(fixed) : ctx.settings.get(tokenHash);
  const [, given = ''] = /^Bearer +(.+)$/i.exec(headers.authorization ?? '') ?? [];
  return expected === null || isSameSecret(hashToken(given), expected);
}

class MetricsDoor extends SideDoor<BindAddress, Server> {
  /** Scrapes that come together share one reading, so a flood of them takes one worker. */
  #reading: ReturnType<typeof scrape> | undefined;

  get port(): number | undefined {
    return (this.listener?.address() as AddressInfo | undefined)?.port;
  }

  protected wanted({ settings }: Context): BindAddress | undefined {
    if (!settings.get(metricsEnabled)) return undefined;
    return { host: settings.get(metricsHost), port: settings.get(metricsPort) };
  }

  protected async open(ctx: Context, bind: BindAddress): Promise<Server> {
    const server = createServer({ requestTimeout: 10 * SECOND_MS }, (req, res) => {
      this.#answer(ctx, req, res).catch((err: unknown) => {
        ctx.log.error({ err }, 'reading the metrics');
        res.writeHead(500).end();
      });
    });
    server.maxConnections = 100;
    await once(server.listen(bind), 'listening');
    return server;
  }

  protected async shut(server: Server): Promise<void> {
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  }

  protected explain(error: unknown, { port }: BindAddress): string {
    const cause =
      systemCodeOf(error) === 'EADDRINUSE' ? 'another program has it' : messageOf(error);
    return `Metrics cannot be served on port ${port}: ${cause}.`;
  }

  async #answer(ctx: Context, req: IncomingMessage, res: ServerResponse): Promise<unknown> {
    const [path = ''] = (req.url ?? '').split('?');
    if (req.method !== 'GET' && req.method !== 'HEAD') {
      return res.writeHead(405, { Allow: 'GET, HEAD' }).end();
    }
    if (path !== ctx.settings.get(metricsPath)) {
      return HEALTH_PATHS.includes(path) ? res.end('ok\n') : res.writeHead(404).end();
    }
    if (!isAdmitted(ctx, req)) return res.writeHead(401, { 'WWW-Authenticate': 'Bearer' }).end();
    const { contentType, text } = await (this.#reading ??= scrape(ctx).finally(
      () => (this.#reading = undefined),
    ));
    return res.writeHead(200, { 'Content-Type': contentType }).end(text);
  }
}

export const metricsDoorOf = inMemory(() => new MetricsDoor());
