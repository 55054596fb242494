import { unescape } from 'node:querystring';
import { z } from 'zod';
import type { Asset, Forge, Place } from '../forge.ts';
import { homeOf, text, time } from './parts.ts';

const wireRelease = z.object({
  tag_name: z.string(),
  description: text,
  released_at: time,
  upcoming_release: z.boolean().default(false),
  assets: z
    .object({
      links: z.array(z.object({ name: text, url: text, direct_asset_url: text })).default([]),
    })
    .default({ links: [] }),
});

const projectUrl = ({ baseUrl, repository }: Place) =>
  `${baseUrl}/api/v4/projects/${encodeURIComponent(repository)}`;

/** GitLab's web addresses take no token, so each is turned into the API's for the same file. */
function downloadUrl(place: Place, link: string): string {
  const { baseUrl, repository, hasToken } = place;
  const api = projectUrl(place);
  const page = `${baseUrl}/${repository}`;
  const within = link.toLowerCase().startsWith(`${page.toLowerCase()}/`)
    ? link.slice(page.length)
    : link;
  if (within.startsWith('/uploads/')) return api + within;
  // Since GitLab 17.1, an upload's address names its project by number.
  const byNumber = `${baseUrl}/-/project/`;
  if (hasToken && link.startsWith(byNumber) && link.includes('/uploads/')) {
    return `${baseUrl}/api/v4/projects/${link.slice(byNumber.length)}`;
  }
  const [, job, artifact] = /^\/-\/jobs\/(\d+)\/artifacts\/(?:file|raw)\/(.+)/.exec(within) ?? [];
  if (job && artifact) {
    return hasToken
      ? `${api}/jobs/${job}/artifacts/${artifact}`
      : `${page}/-/jobs/${job}/artifacts/raw/${artifact}`;
  }
  return link;
}

function assetsOf(place: Place, release: z.infer<typeof wireRelease>): Asset[] {
  const pasted = [...release.description.matchAll(/\]\((\/uploads\/\w+\/[^\s()]+)\)/g)];
  const links = [
    ...release.assets.links.map(({ name, url, direct_asset_url }) => ({
      name,
      link: url || direct_asset_url,
    })),
    ...pasted.map(([, link = '']) => ({ name: '', link })),
  ];
  return links.flatMap(({ name, link }) => {
    const url = URL.parse(downloadUrl(place, link));
    if (!url) return [];
    // A link's name is free text, and its address need not end in the file's name.
    const segment = url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
    return {
      key: `${release.tag_name} ${url.pathname}`,
      names: [name, unescape(segment)].filter(Boolean),
      url,
    };
  });
}

export const gitlab: Forge = {
  title: 'GitLab',
  home: homeOf('gitlab', 'GITLAB_URL', 'GitLab’s address', 'https://gitlab.com'),
  tokenVariable: 'GITLAB_TOKEN',
  apiOf: (baseUrl) => baseUrl,
  headers: (token) => ({ 'PRIVATE-TOKEN': token }),
  projectUrl,
  pageSize: 'per_page=30',
  project: z.object({ description: text, web_url: text }).transform(({ description, web_url }) => ({
    summary: description,
    sourceCode: web_url,
    website: '',
    license: '',
  })),
  releases: (place) =>
    z.array(wireRelease).transform((releases) =>
      releases
        .filter(({ upcoming_release }) => !upcoming_release)
        .map((release) => ({
          tag: release.tag_name,
          notes: release.description,
          // GitLab has no flag for it.
          isPrerelease: /(?<![a-z])(alpha|beta|rc|pre|preview|nightly)(?![a-z])/i.test(
            release.tag_name,
          ),
          publishedAt: release.released_at,
          assets: assetsOf(place, release),
        })),
    ),
};
