import { Time } from '../../ui/time.tsx';
import type { Overview } from './overview.ts';

/** Whether phones get the latest changes, in a sentence. */
export function IndexState({ index }: Pick<Overview, 'index'>) {
  const { state, built_at, error } = index;
  if (state === 'building') return 'It is being rebuilt.';
  if (error !== null) return `It could not be rebuilt, so phones miss the latest changes. ${error}`;
  if (state === 'waiting') return 'The latest changes go in within a minute.';
  if (!built_at) return 'It is built when a phone first asks for it.';
  return (
    <>
      Up to date, and signed <Time at={built_at} />.
    </>
  );
}
