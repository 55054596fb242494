import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { assertRoomFor } from '../../platform/files/free-space.ts';
import { type StagedFile, stageFile, withTemporaryPath } from '../../platform/files/staging.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import {
  type OutboundAnswer,
  type OutboundRequest,
  requestOutside,
} from '../../platform/outbound/request.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { formatBytes, HOUR_MS, SECOND_MS } from '../../platform/units.shared.ts';
import { maxApkBytes } from '../repository/settings.ts';
import { repoConfigUpdated } from '../service.ts';
import { assertNotLimited } from './rate-limit.ts';

export const stallSeconds = defineSetting({
  key: 'repo.stallSeconds',
  variable: 'DOWNLOAD_STALL_SECONDS',
  schema: z.number().positive().max(240),
  fallback: 60,
  changeEvent: repoConfigUpdated,
  form: {
    input: 'number',
    label: 'Give up on a silent download after',
    unit: 'seconds',
    help: 'For APKs from forges and proxies. It is tried again later.',
  },
});

export interface Download extends Pick<OutboundRequest, 'policy' | 'headers'> {
  url: URL;
  /** As advertised. */
  sizeBytes?: number;
  sha256?: string;
}

export class HashMismatch extends OutboundError {
  readonly expected: string;
  readonly actual: string;

  constructor(expected: string, actual: string) {
    super(`The download’s SHA-256 is ${actual}, but ${expected} was advertised.`);
    this.expected = expected;
    this.actual = actual;
  }
}

/** Stops at the first bytes of what is no APK, and at the first byte too many. */
async function* checked({ content }: OutboundAnswer, { url, sizeBytes = Infinity }: Download) {
  let received = 0;
  for await (const chunk of content) {
    if (received === 0 && chunk.length > 0 && chunk[0] !== 'P'.charCodeAt(0)) {
      const isPage = new TextDecoder().decode(chunk).trimStart().startsWith('<');
      const what = isPage ? 'a web page, perhaps to sign in,' : 'something else';
      throw new OutboundError(`${url.host} sent ${what} in place of the APK.`);
    }
    received += chunk.length;
    if (received > sizeBytes) {
      throw new OutboundError(`${url.host} sent more than the advertised ${sizeBytes} bytes.`);
    }
    yield chunk;
  }
  if (received === 0 || (received < sizeBytes && sizeBytes !== Infinity)) {
    throw new OutboundError(`${url.host} sent only ${received} bytes of the APK.`);
  }
}

/** Streams an APK to a temporary file, and lends that once it is all that was advertised. */
export async function withDownloadedApk<Result>(
  ctx: Context,
  download: Download,
  use: (file: StagedFile) => Promise<Result>,
): Promise<Result> {
  const { url, policy, headers, sizeBytes = 0, sha256 } = download;
  const maxBytes = maxApkBytes(ctx);
  if (sizeBytes > maxBytes) {
    throw new OutboundError(`The APK is over the limit of ${formatBytes(maxBytes)}.`);
  }
  await assertRoomFor(ctx, sizeBytes);
  const stallMs = ctx.settings.get(stallSeconds) * SECOND_MS;
  const request = { policy, headers, maxBytes, stallMs, timeoutMs: 2 * HOUR_MS };

  return withTemporaryPath(ctx, async (path) => {
    const file = await requestOutside(ctx, url, request, async (answer) => {
      if (answer.status === 200) return stageFile(ctx, path, checked(answer, download));
      await assertNotLimited(ctx, url.host, answer);
      throw new OutboundError(`${url.host} answered ${answer.status} to the download.`);
    });
    if (sha256 && sha256 !== file.sha256) throw new HashMismatch(sha256, file.sha256);
    return use(file);
  });
}
