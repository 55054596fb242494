export interface Clock {
  /** Milliseconds since 1970. It can jump either way, as a home machine's does. */
  now(): number;
}

export const systemClock: Clock = { now: () => Date.now() };
