import { describeAction } from '../platform/audit/actions.shared.ts';
import { describeData } from '../platform/describe-data.shared.ts';
import type { Event, Target } from '../platform/events.ts';
import { troubleEvents } from './destinations/events.ts';

const MAX_NAMED_IN_GROUP = 5;
const MAX_CAUSES = 10;
const MAX_DETAIL_TEXT = 1000;

/** What is sent, before any service's limits and escaping. Nothing in it is markup. */
export interface Message {
  event: string;
  at: string;
  severity: 'info' | 'warning' | 'failure';
  title: string;
  /** One line. */
  text: string;
  /** For a member: the text less the title that it starts with. */
  body?: string;
  /** For a member: the page that it is about. */
  link?: string;
  actor: string;
  target: Target | null;
  detail: object;
  /** How many events it stands for, if more than one. */
  count?: number;
}

export const oneLine = (text: string) =>
  text
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

const REFUSED_SIGN_IN = ['auth.login_failed', 'auth.refresh_reused'];

function severityOf(action: string): Message['severity'] {
  if (REFUSED_SIGN_IN.includes(action)) return 'warning';
  return troubleEvents.includes(action) || /[._]failed$/.test(action) ? 'failure' : 'info';
}

const lineOf = (event: string, says: string, actor: string) =>
  oneLine(`${event} · ${says} · by ${actor}`);

export function messageOfEvent(
  { action, actor, target: about, detail }: Event,
  now: number,
): Message {
  // The name typed into a failed sign-in is never passed on, even where it is an account's.
  const target = action === 'auth.login_failed' ? null : about;
  const title = describeAction({ action, detail: { ...detail } });
  const facts = Object.entries(describeData({ ...detail }))
    .filter(([label]) => !/\b(ID|SHA256)$/i.test(label))
    .map(([label, text]) => `${label}: ${text}`)
    .join('; ')
    .slice(0, MAX_DETAIL_TEXT);
  const says = title + (target ? `: ${target.name}` : '') + (facts ? ` (${facts})` : '');
  return {
    event: action,
    at: new Date(now).toISOString(),
    severity: severityOf(action),
    title,
    text: lineOf(action, says, actor.name),
    actor: actor.name,
    target,
    detail,
  };
}

interface Group {
  /** How many failed for each reason. */
  causes: Record<string, number>;
  first: string[];
}

const groupOf = ({ count, detail, target }: Message): Group =>
  count
    ? (detail as Group)
    : { causes: { [(detail as { reason: string }).reason]: 1 }, first: [target?.name ?? ''] };

/** Adds one more failed refresh to the message that stands for those before it. */
export function gatherFailure(earlier: Message, next: Message): Message {
  const [group, added] = [groupOf(earlier), groupOf(next)];
  const causes = new Map(Object.entries(group.causes));
  const [reason = ''] = Object.keys(added.causes);
  const cause = causes.has(reason) || causes.size < MAX_CAUSES ? reason : 'Other causes.';
  causes.set(cause, (causes.get(cause) ?? 0) + 1);

  const count = (earlier.count ?? 1) + 1;
  const first = [...group.first, ...added.first].slice(0, MAX_NAMED_IN_GROUP);
  const title = `${count} refreshes failed`;
  const named = first.join(', ') + (count > first.length ? ' and others' : '');
  const why = [...causes].map(([text, times]) => `${times} × ${text}`).join(' ');
  return {
    ...earlier,
    title,
    text: lineOf(earlier.event, `${title}: ${named} (${why})`, earlier.actor),
    target: null,
    detail: { causes: Object.fromEntries(causes), first },
    count,
  };
}

export function testMessage(actorName: string, now: number): Message {
  const title = 'A test from Homeport';
  return {
    event: 'webhook.test',
    at: new Date(now).toISOString(),
    severity: 'info',
    title,
    text: lineOf('webhook.test', 'If you can read this, it works', actorName),
    actor: actorName,
    target: null,
    detail: {},
  };
}
