import { formatNumber } from '../../ui/format.ts';

/** Rounded down, so that 1 is never shown to someone who has given back less than they took. */
export function formatRatio(uploaded: number, downloaded: number): string {
  if (downloaded === 0) return uploaded === 0 ? '–' : '∞';
  return formatNumber(Math.floor((100 * uploaded) / downloaded) / 100);
}
