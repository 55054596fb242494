import { HomeportError } from '../../platform/errors.shared.ts';
import { defineModule } from '../../platform/module.ts';
import { clientsDoorSockets } from '../callers/admit.ts';
import { metadata } from '../service.ts';

const MANAGERS_PATH =
  /^\/+v\d+\/|\/(?:tvdb|seriesdb)\/+shows\/|\/movie\/+(?:collection\/+)?\d+\/*$/i;

/** A 404 for a path that a newer manager calls, or that a proxy has bent, would read as "deleted". */
export const unknownCallsModule = defineModule({
  name: 'Other calls',
  service: metadata,
  unrouted: (ctx) => (req, _res, next) => {
    if (!clientsDoorSockets(ctx).has(req.socket) && !MANAGERS_PATH.test(req.path)) return next();
    throw new HomeportError(501, 'unknown_path', 'Homeport does not know this call.');
  },
});
