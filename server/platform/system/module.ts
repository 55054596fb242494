import { z } from 'zod';
import { diskSpace } from '../files/free-space.ts';
import { adminOnly, open } from '../http/access.ts';
import { route } from '../http/route.ts';
import { defineModule } from '../module.ts';
import { baseUrl } from '../network/settings.ts';
import { setupComplete } from '../setup/setup-link.ts';
import { version } from '../version.ts';
import { health } from './health.ts';

const describeSite = route({
  method: 'GET',
  path: '/api/v1/site',
  summary: 'Learn whether Homeport is set up, and which services are on',
  access: open,
  response: z.object({
    version: z.string(),
    setup_complete: z.boolean(),
    services: z.array(z.string()),
    members_only: z.array(z.string()).describe('Those of them that are closed to visitors.'),
  }),
  handle({ ctx }) {
    const all = new Set(ctx.modules.flatMap((module) => module.service ?? []));
    const services = [...all].filter(({ enabled }) => ctx.settings.get(enabled));
    return {
      version,
      setup_complete: ctx.settings.get(setupComplete),
      services: services.map(({ id }) => id),
      members_only: services
        .filter(({ membersOnly }) => membersOnly && ctx.settings.get(membersOnly))
        .map(({ id }) => id),
    };
  },
});

const describeSystem = route({
  method: 'GET',
  path: '/api/v1/admin/system',
  summary: "Describe this machine's addresses, data folder and disk",
  access: adminOnly,
  response: z.object({
    data_dir: z.string(),
    local_url: z.string(),
    lan_url: z.string().nullable().describe('Null while other devices cannot reach Homeport.'),
    base_url: z.string().describe('The address that Homeport hands out.'),
    disk: z.object({ free_bytes: z.number(), total_bytes: z.number(), reserve_bytes: z.number() }),
  }),
  async handle({ ctx }) {
    const { freeBytes, totalBytes, reserveBytes } = await diskSpace(ctx);
    return {
      data_dir: ctx.config.dataDir,
      local_url: ctx.door.localUrl,
      lan_url: ctx.door.lanUrl ?? null,
      base_url: baseUrl(ctx),
      disk: { free_bytes: freeBytes, total_bytes: totalBytes, reserve_bytes: reserveBytes },
    };
  },
});

export const systemModule = defineModule({
  name: 'System',
  routes: [health, describeSite, describeSystem],
});
