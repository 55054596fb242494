import { MINUTE_MS } from '../../platform/units.shared.ts';

const formats = new Map<string, Intl.DateTimeFormat>();

function offsetMs(timeZone: string, at: number): number {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  formats.set(timeZone, format);
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)/.exec(format.format(at)) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
}

export const utcText = (ms: number) => `${new Date(ms).toISOString().slice(0, 19)}Z`;

/** The instant of a day and time on the network's clock. Without a time, the start of that day. */
export function instantOf(day: string, time = '00:00', timeZone = 'UTC'): string {
  const onClock = Date.parse(`${day}T${time}:00Z`);
  // The offset depends on the instant, so the first guess can be on the wrong side of a change.
  return utcText(onClock - offsetMs(timeZone, onClock - offsetMs(timeZone, onClock)));
}
