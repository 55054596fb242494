import { unprocessable } from '../../platform/errors.shared.ts';
import type { App } from '../apps/tables.ts';
import type { Apk } from './tables.ts';

type Signed = Pick<Apk, 'signer' | 'lineage'>;

/** Android updates an app only from the same key, or from one that this key has vouched for. */
export function assertSignerAccepted({ pinnedSigner }: App, { signer, lineage }: Signed): void {
  if (pinnedSigner === null || lineage.includes(pinnedSigner)) return;
  throw unprocessable(
    'signer_mismatch',
    `This APK is signed by ${signer}, but the app is pinned to ${pinnedSigner}, and phones would refuse the update. Sign it with that key, or add a rotation lineage that starts from it.`,
    { data: { signer_sha256: signer, pinned_signer_sha256: pinnedSigner } },
  );
}

/** For the reviewer: it does not descend from the pin or, before there is one, the first upload. */
export function signerDiffers(app: App, apks: readonly Apk[], apk: Apk): boolean {
  if (apk.status !== 'pending') return false;
  const [first] = apks.filter(({ status }) => status === 'pending').sort((a, b) => a.id - b.id);
  return !apk.lineage.includes(app.pinnedSigner ?? first?.signer ?? apk.signer);
}
