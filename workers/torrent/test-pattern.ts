import { runInNewContext } from 'node:vm';
import { systemCodeOf } from '../../server/platform/errors.shared.ts';
import { compilePattern } from '../../server/tracker/upload-rules/patterns.shared.ts';

const TIME_LIMIT_MS = 500;

/** An admin's pattern can backtrack for years. Only a script's timeout interrupts a match. */
export function testPattern({ source, text }: { source: string; text: string }) {
  const scope = { pattern: compilePattern(source), text };
  try {
    return runInNewContext('pattern.test(text)', scope, { timeout: TIME_LIMIT_MS }) === true;
  } catch (error) {
    // It comes from the other context, so it is no `Error` of ours.
    if (systemCodeOf(Object.assign(new Error(), error)) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
      return 'too_slow';
    }
    throw error;
  }
}
