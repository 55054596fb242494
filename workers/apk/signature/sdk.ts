/** The API levels at which Android's rules for signatures changed. */
export const Sdk = {
  strongJarDigests: 18,
  signedAttributes: 19,
  v2: 24,
  v3: 28,
  v2Required: 30,
  v31: 33,
  anyLater: 0x7fffffff,
} as const;
