import type { Actor, Actors } from '../platform/actor.ts';
import { notFound } from '../platform/errors.shared.ts';
import { type Access, anyone } from '../platform/http/access.ts';
import { type FileReply, sendFile } from '../platform/http/send-file.ts';
import type { Reply } from '../platform/http/route.ts';
import { REPO_PATH } from './paths.shared.ts';

/** Clients add this to a bare host name. */
const CUSTOMARY_PATH = '/fdroid/repo';

/** A wrong key is a 401, never the public index: that would make a phone's apps vanish unexplained. */
export const repositoryReader: Access<Actors['anonymous' | 'user' | 'repositoryKey']> = {
  description: 'anyone; with an API key as the Basic password, private apps too',
  credential: 'optional',
  admit: (actor) => (actor.kind === 'repository_key' ? actor : anyone.admit(actor)),
};

/** The common part of a route that clients fetch from the repository's address. */
export function inRepository<Path extends string>(path: Path) {
  return {
    method: 'GET',
    path: `${REPO_PATH}${path}`,
    aliases: [`${CUSTOMARY_PATH}${path}`],
    access: repositoryReader,
  } as const;
}

/** Also for what is private, so that its existence stays private too. */
export const noSuchFile = () => notFound('file_not_found', 'The repository has no such file.');

/** Caches must ask each time, so that making an app private takes effect at once. */
export function sendRepositoryFile(actor: Actor, file: Omit<FileReply, 'cacheControl'>): Reply {
  const cacheControl = actor.kind === 'anonymous' ? 'no-cache' : 'private, no-cache';
  const send = sendFile({ ...file, cacheControl });
  return (req, res) => send(req, res.vary('Authorization').vary('Cookie'));
}
