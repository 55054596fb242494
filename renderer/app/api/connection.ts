import { onlineManager } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import { SECOND_MS } from '../../../server/platform/units.shared.ts';

const PROBE_EVERY_MS = SECOND_MS;
const PROBE_TIMEOUT_MS = 5 * SECOND_MS;

// The browser's own idea of being online is no use here: Homeport works with no internet at all.
onlineManager.setEventListener(() => undefined);

let watch: Promise<boolean> | undefined;

async function homeportAnswers(): Promise<boolean> {
  try {
    const response = await fetch('/api/health', { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
    return response.headers.get('Content-Type')?.includes('json') ?? false;
  } catch {
    return false;
  }
}

async function probeUntilAnswered(): Promise<boolean> {
  let wasAway = false;
  while (!(await homeportAnswers())) {
    wasAway = true;
    onlineManager.setOnline(false);
    await new Promise((resolve) => setTimeout(resolve, PROBE_EVERY_MS));
  }
  onlineManager.setOnline(true);
  return wasAway;
}

/**
 * After a call that got no answer: holds every read until Homeport is back, which repeats them.
 * Resolves with whether it had been away at all.
 */
export function watchUntilReachable(): Promise<boolean> {
  return (watch ??= probeUntilAnswered().finally(() => (watch = undefined)));
}

const subscribe = (listener: () => void) => onlineManager.subscribe(listener);

export const useIsReachable = () => useSyncExternalStore(subscribe, () => onlineManager.isOnline());
