/** The text whose SHA-256 a proof of work is judged by. */
export const workText = (challenge: string, nonce: number) => `${challenge}:${nonce}`;

/** Whether a digest starts with `difficulty` zero bits, of which there may be up to 32. */
export function meetsDifficulty(digest: Uint8Array, difficulty: number): boolean {
  const [a = 0, b = 0, c = 0, d = 0] = digest;
  return Math.clz32((a << 24) | (b << 16) | (c << 8) | d) >= difficulty;
}
