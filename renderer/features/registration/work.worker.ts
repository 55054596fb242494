import { sha256 } from '@noble/hashes/sha2.js';
import { meetsDifficulty, workText } from '../../../server/accounts/registration/work.shared.ts';
import type { Answer } from '../../app/api/contract.ts';

type Work = Answer<'GET /api/auth/pow'>;

/** In plain JavaScript, because pages on the LAN have no `crypto.subtle`. */
function findNonce({ challenge, difficulty }: Work): number {
  const encoder = new TextEncoder();
  for (let nonce = 0; ; nonce++) {
    const digest = sha256(encoder.encode(workText(challenge, nonce)));
    if (meetsDifficulty(digest, difficulty)) return nonce;
  }
}

onmessage = ({ data }: MessageEvent<Work>) => postMessage(findNonce(data));
