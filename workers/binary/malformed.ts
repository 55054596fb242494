/**
 * Bytes that break their format. Low-level readers throw it, and the caller that knows what the
 * bytes were meant to be turns it into a message for the user.
 */
export class MalformedError extends Error {
  override readonly name = 'MalformedError';
}

/** Runs `read`, and answers with `fallback` if it meets malformed bytes. Other errors pass. */
export function unlessMalformed<T>(read: () => T, fallback: (error: MalformedError) => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof MalformedError) return fallback(error);
    throw error;
  }
}
