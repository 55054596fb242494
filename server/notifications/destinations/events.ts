import { z } from 'zod';
import { nameOfAction } from '../../platform/audit/actions.shared.ts';
import { declaredActions } from '../../platform/events.ts';

const MAX_EVENTS = 200;

export const defaultEvents = ['item.imported', 'item.created', 'item.deleted', 'dataset.imported'];

/** What an owner should hear of without asking. */
export const adminsTrouble = [
  'backup.job_failed',
  'backup.overdue',
  'job.failed',
  'disk.low',
  'network.certificate_expiring',
  'network.address_changed',
  'refresh.held',
  'manager.push_failed',
  'malware.scanner_down',
];

/** The last three reach inboxes by notices of their own. */
export const troubleEvents = [
  ...adminsTrouble,
  'malware.positive',
  'forge_source.failed',
  'proxy_source.import_failed',
];

/** What Homeport finds, as against what somebody does. */
const facts = ['refresh.failed', 'media.failed', 'update.available', ...troubleEvents];

/** Any well-formed name is taken, so that a destination can be ready for a later version's. */
export const eventList = z
  .array(
    z
      .string()
      .trim()
      .toLowerCase()
      .max(100)
      .regex(/^(\*|[a-z0-9._]+)$/, 'Use lowercase letters, digits, dots and underscores, or *.'),
  )
  .max(MAX_EVENTS, `Tick at most ${MAX_EVENTS} events, or * for all.`)
  .transform((names) => [...new Set(names)]);

export function describeEvents() {
  const actions = [...declaredActions, 'webhook.test']
    .filter((name) => !facts.includes(name))
    .sort();
  const titles = Object.fromEntries(
    [...facts, ...actions].map((name) => [name, nameOfAction(name)]),
  );
  return { facts, actions, defaults: defaultEvents, trouble: troubleEvents, titles };
}
