import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { unprocessable } from '../../platform/errors.shared.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import { publicOrExcepted } from '../../platform/outbound/policies.ts';
import { requestOutside } from '../../platform/outbound/request.ts';
import { MB_BYTES, SECOND_MS } from '../../platform/units.shared.ts';
import type { ApkOfApp } from '../apks/apks.ts';

const SHA256 = /(?<![\da-f])[\da-f]{64}(?![\da-f])/gi;

const side = z.object({ sha256: z.string().toLowerCase() }).optional().catch(undefined);
const run = z.object({ local: side, remote: side, verified: z.boolean() });
const anyRecord = z.record(z.string(), z.unknown());

interface Judgement {
  status: 'verified' | 'failed';
  referenceHash: string | null;
  notes: string;
}

export function reportAddress(given: string, { app, apk }: ApkOfApp): URL {
  const url = new URL(given);
  if (url.pathname.endsWith('/')) url.pathname += `${app.packageName}_${apk.versionCode}.apk.json`;
  return url;
}

export async function fetchReport(ctx: Context, byAdmin: boolean, url: URL): Promise<string> {
  const limits = { timeoutMs: 20 * SECOND_MS, maxBytes: MB_BYTES };
  const request = { policy: publicOrExcepted(ctx, byAdmin), redirects: 'none' as const, ...limits };
  try {
    return await requestOutside(ctx, url, request, async (answer) => {
      if (answer.status === 200) return new TextDecoder().decode(await answer.bytes());
      const advice = answer.header('location') ? ' Give the address that it redirects to.' : '';
      throw new OutboundError(`${url.host} answered ${answer.status}.${advice}`);
    });
  } catch (error) {
    throw error instanceof OutboundError
      ? unprocessable('report_unavailable', error.message)
      : error;
  }
}

/** F-Droid's reports map the time of each rebuild to its run. Newest first. */
function runsIn(text: string): z.infer<typeof run>[] {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return [];
  }
  const byTime = Object.entries(anyRecord.safeParse(json).data ?? {});
  const candidates = byTime.sort(([a], [b]) => Number(b) - Number(a)).map(([, value]) => value);
  return [json, ...candidates].flatMap((each) => run.safeParse(each).data ?? []);
}

/** What a published document says of the APK with this hash. Nothing, if it holds no hash at all. */
export function judgeReport(text: string, sha256: string): Judgement | undefined {
  const hashes = (text.match(SHA256) ?? []).map((hash) => hash.toLowerCase());
  if (hashes.length === 0) return undefined;
  if (!hashes.includes(sha256)) {
    const notes = 'None of the document’s hashes is this APK’s.';
    return { status: 'failed', referenceHash: hashes[0] ?? null, notes };
  }
  // A run that failed names the published APK's hash as well.
  const ours = runsIn(text).find(({ local, remote }) =>
    [local?.sha256, remote?.sha256].includes(sha256),
  );
  return ours?.verified === false
    ? {
        status: 'failed',
        referenceHash: sha256,
        notes: 'The report says that the rebuild differs.',
      }
    : { status: 'verified', referenceHash: sha256, notes: '' };
}
