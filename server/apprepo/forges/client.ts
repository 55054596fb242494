import type { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { readVariable } from '../../platform/data-dir.shared.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import { readJsonAnswer } from '../../platform/outbound/json.ts';
import { ownersChoice, publicOrExcepted } from '../../platform/outbound/policies.ts';
import { type OutboundAnswer, requestOutside } from '../../platform/outbound/request.ts';
import { MB_BYTES, SECOND_MS } from '../../platform/units.shared.ts';
import type { Download } from '../sources/download.ts';
import { assertNotLimited } from '../sources/rate-limit.ts';
import { CredentialsRefused } from '../sources/standing.ts';
import type { Asset, Forge, Place, Project, Release } from './forge.ts';
import { forges } from './kinds/index.ts';
import type { Location } from './location.ts';

const MAX_PAGES = 10;

export interface Connection extends Location {
  token: string | undefined;
  setByAdmin: boolean;
}

/** Talks to the forge about one project. The token goes to the forge's own origin alone. */
export class ForgeClient {
  readonly #ctx: Context;
  readonly #forge: Forge;
  readonly #place: Place;
  readonly #origin: string;
  readonly #credentials: Record<string, string>;
  readonly #policy: Download['policy'];

  constructor(ctx: Context, { provider, repository, setByAdmin, ...source }: Connection) {
    const forge = forges[provider];
    const isAtHome = source.baseUrl === '';
    const baseUrl = isAtHome ? ctx.settings.get(forge.home) : forge.apiOf(source.baseUrl);
    if (!baseUrl) throw new OutboundError(`No address is set for ${forge.title}.`);
    const serversToken = isAtHome ? readVariable(ctx.config.env, forge.tokenVariable) : undefined;
    const token = source.token ?? serversToken;

    this.#ctx = ctx;
    this.#forge = forge;
    this.#place = { baseUrl, repository, hasToken: token !== undefined };
    this.#origin = new URL(baseUrl).origin;
    this.#credentials = token ? forge.headers(token) : {};
    this.#policy = (url) =>
      isAtHome && url.origin === this.#origin
        ? ownersChoice
        : publicOrExcepted(ctx, setByAdmin)(url);
  }

  describeProject(): Promise<Project> {
    return this.#get(this.#forge.projectUrl(this.#place), this.#forge.project).then(
      ({ value }) => value,
    );
  }

  /** Newest first. It reads page after page, until `isEnough` holds or there are no more. */
  async listReleases(isEnough: (releases: Release[]) => boolean): Promise<Release[]> {
    const list = `${this.#forge.projectUrl(this.#place)}/releases?${this.#forge.pageSize}`;
    const releases: Release[] = [];
    for (let page = 1; page <= MAX_PAGES; page += 1) {
      const { value, hasMore } = await this.#get(
        `${list}&page=${page}`,
        this.#forge.releases(this.#place),
      );
      releases.push(...value);
      releases.sort((a, b) => b.publishedAt - a.publishedAt);
      if (!hasMore || isEnough(releases)) break;
    }
    return releases;
  }

  downloadOf({ url, sizeBytes, sha256 }: Asset): Download {
    const credentials = url.origin === this.#origin && this.#credentials;
    const headers = { Accept: 'application/octet-stream', ...credentials };
    return { url, sizeBytes, sha256, headers, policy: this.#policy };
  }

  #get<Value>(url: string, schema: z.ZodType<Value>) {
    const request = {
      policy: this.#policy,
      headers: { Accept: 'application/json', ...this.#credentials },
      timeoutMs: 30 * SECOND_MS,
      maxBytes: 16 * MB_BYTES,
    };
    return requestOutside(this.#ctx, url, request, async (answer) => {
      await this.#assertAdmitted(answer);
      const hasMore = /rel="?next/.test(answer.header('link') ?? '');
      return { value: await readJsonAnswer(this.#forge.title, answer, schema), hasMore };
    });
  }

  async #assertAdmitted(answer: OutboundAnswer): Promise<void> {
    const { status } = answer;
    const { host } = new URL(this.#origin);
    const { repository, hasToken } = this.#place;
    await assertNotLimited(this.#ctx, host, answer);
    if (status === 401 || status === 403) {
      const why = hasToken ? 'refused the token. It may have expired' : 'wants an access token';
      throw new CredentialsRefused(`${host} ${why}.`);
    }
    if (status === 404) {
      const or = hasToken ? 'the token may not read it' : 'it is private and needs an access token';
      throw new OutboundError(`${host} has no project ${repository}, or ${or}.`);
    }
  }
}
