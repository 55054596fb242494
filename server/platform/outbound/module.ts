import { defineModule } from '../module.ts';
import { poolsOf } from './connections.ts';
import { localExceptions } from './policies.ts';

export const outboundModule = defineModule({
  name: 'Outbound requests',
  settings: [localExceptions],
  stop: (ctx) => poolsOf(ctx).close(),
});
