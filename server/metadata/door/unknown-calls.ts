import { z } from 'zod';
import { HomeportError } from '../../platform/errors.shared.ts';
import { produces, route } from '../../platform/http/route.ts';
import { defineModule } from '../../platform/module.ts';
import { forClients } from '../callers/admit.ts';
import { metadata } from '../service.ts';

/** A 404 for a path that a newer manager calls, or that a proxy has bent, would read as "deleted". */
const unknownCall = route({
  ...forClients,
  method: 'GET',
  path: '/v1/*rest',
  aliases: ['/v2/*rest'],
  summary: 'Any other call of a manager: always 501',
  params: z.object({ rest: z.array(z.string()) }),
  response: produces('application/json'),
  handle() {
    throw new HomeportError(501, 'unknown_path', 'Homeport does not know this call.');
  },
});

export const unknownCallsModule = defineModule({
  name: 'Other calls',
  service: metadata,
  routes: [unknownCall],
});
