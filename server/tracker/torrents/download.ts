import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Context } from '../../platform/context.ts';
import { pathOfStored } from '../../platform/files/store.ts';
import { produces, type Reply } from '../../platform/http/route.ts';
import { announceUrlsWith } from '../announce/urls.ts';
import { readMember } from '../members/members.ts';
import { torrentEnvelope } from '../releases/envelope.shared.ts';
import type { TorrentRow } from './tables.ts';

export const TORRENT_TYPE = 'application/x-bittorrent';
export const torrentFile = produces(TORRENT_TYPE);

/** Short enough, in UTF-8 too, for any file system. */
const MAX_NAME_BYTES = 200;

export async function storedInfoOf(ctx: Context, { fileId }: TorrentRow) {
  const file = await ctx.db
    .selectFrom('files')
    .select(['path', 'sizeBytes'])
    .where('id', '=', fileId)
    .executeTakeFirstOrThrow();
  return { path: pathOfStored(ctx, file), sizeBytes: file.sizeBytes };
}

function fileNameOf(title: string): string {
  const safe = Buffer.from(title.replace(/[\\/:*?"<>|]/g, '_'));
  return `${safe.toString('utf8', 0, MAX_NAME_BYTES).replace(/\uFFFD$/, '')}.torrent`;
}

/** The member's own copy: the stored `info`, byte for byte, inside their announce addresses. */
export function sendTorrent(ctx: Context, torrent: TorrentRow, userId: number): Reply {
  return async (req, res) => {
    const { passkey } = await readMember(ctx, userId);
    const announceUrls = announceUrlsWith(ctx, req, passkey);
    const { before, after } = torrentEnvelope({ announceUrls, encoding: torrent.encoding });
    const { path, sizeBytes } = await storedInfoOf(ctx, torrent);
    await using info = await open(path);
    if (req.method === 'GET') await noteTaken(ctx, torrent.id, userId);

    res.attachment(fileNameOf(torrent.title)).set({
      'Content-Type': TORRENT_TYPE,
      'Content-Length': before.length + sizeBytes + after.length,
      'Cache-Control': 'no-store',
    });
    async function* parts() {
      yield before;
      yield* info.createReadStream({ autoClose: false });
      yield after;
    }
    // Once the answer has begun, a failure is the client hanging up.
    await pipeline(parts, res).catch(() => undefined);
  };
}

/** A full disk must not stop a download. The first announce makes up for the note. */
async function noteTaken(ctx: Context, torrentId: number, userId: number): Promise<void> {
  await ctx.db
    .insertInto('transfers')
    .values({ torrentId, userId, startedAt: ctx.clock.now() })
    .onConflict((taken) => taken.doNothing())
    .execute()
    .catch((err: unknown) => ctx.log.warn({ err }, 'noting a download'));
}
