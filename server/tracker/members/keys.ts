import type { Context } from '../../platform/context.ts';
import { hashToken, randomToken } from '../../platform/secrets.ts';

// Sealed, where other credentials are hashed: every download and feed link has to carry one.
const PURPOSE = 'tracker keys';
const KEY_BYTES = 16;

export const openKey = ({ secrets }: Context, sealed: string) => secrets.unseal(PURPOSE, sealed);

export function newPasskey({ secrets }: Context) {
  return { sealedPasskey: secrets.seal(PURPOSE, randomToken(KEY_BYTES)) };
}

export function newTorznabKey({ secrets }: Context) {
  const key = randomToken(KEY_BYTES);
  return { sealedTorznabKey: secrets.seal(PURPOSE, key), torznabKeyHash: hashToken(key) };
}
