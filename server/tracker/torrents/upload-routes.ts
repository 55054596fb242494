import { z } from 'zod';
import { signedIn } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { MAX_NFO_BYTES, MAX_TORRENT_BYTES } from '../releases/limits.shared.ts';
import { torrentChanges } from '../service.ts';
import { findDuplicates, hashesOf, presentDuplicate } from './duplicates.ts';
import { fieldSynonyms, torrentFields } from './fields.ts';
import { readRelease } from './release.ts';
import { torrentStatuses } from './tables.ts';
import { decodeNfo, rewrite, titleFrom, uploadTorrent } from './upload.ts';
import { releaseView } from './views.ts';

const torrentUpload = { fileField: 'torrent', maxBytes: () => MAX_TORRENT_BYTES };

const fileView = z.object({
  infoHash: z.string(),
  originalInfoHash: z.string().describe('If it differs, the uploader must seed the download.'),
  name: z.string(),
  title: z.string(),
  size: z.int(),
  fileCount: z.int(),
  changes: z.array(z.enum(['made_private', 'sorted', 'hybrid_to_v1', 'source_stamped'])),
});

const duplicateView = z.object({
  infoHash: z.string(),
  status: z.enum(torrentStatuses),
  title: z.string().nullable().describe('Null if you may not see the torrent.'),
});

const upload = route({
  method: 'POST',
  path: '/api/torrents',
  summary: 'Upload a torrent; `nfo` is a file or text, and the title defaults to its name',
  access: signedIn,
  rateLimit: torrentChanges,
  synonyms: fieldSynonyms,
  upload: {
    ...torrentUpload,
    attachment: { field: 'nfo', maxBytes: MAX_NFO_BYTES },
    fields: torrentFields.required({ categoryId: true }),
  },
  status: 201,
  response: fileView.extend({ id: z.int(), status: z.enum(torrentStatuses) }),
  handle: ({ ctx, actor, receiveUpload }) =>
    receiveUpload(async (file, fields, nfoFile) => {
      const nfo = (nfoFile && (await decodeNfo(ctx, nfoFile))) ?? fields.nfo;
      return uploadTorrent(ctx, actor, file, { ...fields, nfo });
    }),
});

const inspect = route({
  method: 'POST',
  path: '/api/torrents/inspect',
  summary: 'Learn what uploading a file would make of it, storing nothing',
  access: signedIn,
  rateLimit: torrentChanges,
  upload: { ...torrentUpload, fields: z.object({}) },
  response: fileView.extend({ release: releaseView, duplicate: duplicateView.nullable() }),
  handle: ({ ctx, actor, receiveUpload }) =>
    receiveUpload(async (file) => {
      const rewritten = await rewrite(ctx, file);
      const title = titleFrom(rewritten.name);
      const [found] = await findDuplicates(ctx, hashesOf(rewritten));
      const duplicate = found ? presentDuplicate(actor, found) : null;
      return { ...rewritten, title, release: readRelease(title), duplicate };
    }),
});

const readNfo = route({
  method: 'POST',
  path: '/api/torrents/nfo',
  summary: 'Turn an NFO file into text, storing nothing',
  access: signedIn,
  rateLimit: torrentChanges,
  upload: { fileField: 'nfo', maxBytes: () => MAX_NFO_BYTES, fields: z.object({}) },
  response: z.object({ text: z.string() }),
  handle: ({ ctx, receiveUpload }) =>
    receiveUpload(({ path }) => ctx.workers.run('readNfo', { path })),
});

const check = route({
  method: 'POST',
  path: '/api/torrents/check',
  summary: 'Learn whether a hash is here already, as it was uploaded or as it is served',
  access: signedIn,
  rateLimit: torrentChanges,
  synonyms: { infoHash: 'infoHash', info_hash: 'infoHash', hash: 'infoHash' },
  body: z.object({
    infoHash: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[\da-f]{40}(?:[\da-f]{24})?$/, 'An info hash is 40 hex digits, or 64 for v2.'),
  }),
  response: duplicateView.partial().extend({ exists: z.boolean() }),
  async handle({ ctx, actor, body }) {
    const [found] = await findDuplicates(ctx, [body.infoHash]);
    return { exists: found !== undefined, ...(found && presentDuplicate(actor, found)) };
  },
});

export const uploadRoutes = [upload, inspect, readNfo, check];
