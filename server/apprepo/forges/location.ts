import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { line } from '../../platform/http/schemas.ts';
import { invalidField } from '../../platform/http/validate.ts';
import { bareHostOf, objectionToHost } from '../../platform/outbound/connections.ts';
import { publicOrExcepted } from '../../platform/outbound/policies.ts';
import { type Provider, providers } from './forge.ts';
import { forges } from './kinds/index.ts';

const otherNames: Record<string, Provider | undefined> = {
  forgejo: 'gitea',
  codeberg: 'gitea',
  forge_a: 'github',
  forge_b: 'gitlab',
  forge_c: 'gitea',
};

export const locationFields = z.object({
  provider: z
    .preprocess((name: string) => {
      const given = typeof name === 'string' ? name.trim().toLowerCase() : name;
      return Object.hasOwn(otherNames, given) ? otherNames[given] : given;
    }, z.enum(providers))
    .optional()
    .describe('Needed only where the address does not tell.'),
  repository: line(500)
    .min(1)
    .describe('`owner/name`, or the address of any of the project’s pages.'),
  base_url: line(500).nullish().describe('Of a self-hosted forge; `https://` only.'),
});

export interface Location {
  provider: Provider;
  /** Empty for the provider's usual home. */
  baseUrl: string;
  repository: string;
}

function guessProvider(ctx: Context, url: URL): Provider | undefined {
  const atHome = providers.find((each) => homeOrigin(ctx, each) === url.origin);
  if (atHome) return atHome;
  if (/(^|\.)github\./.test(url.hostname)) return 'github';
  if (url.hostname.includes('gitlab') || url.pathname.includes('/-/')) return 'gitlab';
  return /gitea|forgejo|codeberg/.test(url.hostname) ? 'gitea' : undefined;
}

const homeOrigin = (ctx: Context, provider: Provider) =>
  URL.parse(ctx.settings.get(forges[provider].home))?.origin;

function httpsUrl(field: string, text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol !== 'https:') {
    throw invalidField(field, 'Write an address that starts with https://.');
  }
  if (url.username) throw invalidField(field, 'Leave out the name and password, and give a token.');
  return url;
}

/** People also paste what `git clone` takes, and leave out the scheme. */
const withScheme = (text: string) =>
  text
    .replace(/^git@([^:/]+):/, 'https://$1/')
    .replace(/^(?=[\w-]+(\.[\w-]+)+(:\d+)?\/[^/]+\/[^/])/, 'https://');

function repositoryIn(provider: Provider, path: string): string {
  const segments = (path.split('/-/')[0] ?? '').split('/').filter(Boolean);
  // Only GitLab's groups nest. Elsewhere, what follows the name is one of the project's pages.
  const parts = provider === 'gitlab' ? segments : segments.slice(0, 2);
  if (parts.length < 2 || !parts.every((part) => /^(?!\.+$)[\w.-]+$/.test(part))) {
    throw invalidField('repository', 'Write owner/name, or the project’s whole address.');
  }
  return parts.join('/').replace(/\.git$/, '');
}

/** Reads where a project is from what was typed, and refuses an address that may not be called. */
export async function locate(
  ctx: Context,
  byAdmin: boolean,
  typed: z.output<typeof locationFields>,
): Promise<Location> {
  const given = typed.base_url ? httpsUrl('base_url', typed.base_url) : undefined;
  const text = given ? typed.repository : withScheme(typed.repository);
  const page = text.includes('://') ? httpsUrl('repository', text) : undefined;
  if (given && page && given.origin !== page.origin) {
    throw invalidField('base_url', 'This is not where the project’s address leads.');
  }
  const site = page ?? given;
  const provider = typed.provider ?? (site ? guessProvider(ctx, site) : 'github');
  if (!provider) throw invalidField('provider', 'Say which kind of forge this is.');

  const prefix = given?.pathname.replace(/\/+$/, '') ?? '';
  const path = page?.pathname.startsWith(`${prefix}/`) ? page.pathname.slice(prefix.length) : text;
  const repository = repositoryIn(provider, path);

  const home = ctx.settings.get(forges[provider].home);
  const baseUrl = site ? site.origin + prefix : home;
  if (!baseUrl) throw invalidField('base_url', 'Give the address of this forge.');
  const isOnGitHub = /^https:\/\/(www\.)?github\.com$/.test(baseUrl);
  // The same name at another forge may well be a stranger's project.
  if (isOnGitHub && provider !== 'github') {
    throw invalidField('provider', 'That address is GitHub’s.');
  }
  if (!site || baseUrl === home || isOnGitHub) {
    return { provider, baseUrl: '', repository };
  }
  const objection = await objectionToHost(
    ctx,
    publicOrExcepted(ctx, byAdmin)(site),
    bareHostOf(site),
  );
  if (objection) {
    const advice = 'An admin can use a forge there, once it is listed as a local exception.';
    throw invalidField(page ? 'repository' : 'base_url', `${objection} ${advice}`);
  }
  return { provider, baseUrl, repository };
}
