import type { Client } from '../../platform/clients/client.ts';
import { mayUploadApks } from '../apps/find.ts';

export const buildServer: Client = {
  id: 'ci',
  name: 'CI upload',
  purpose: 'Publish each build of an app.',
  isFor: ({ db }, actor) => mayUploadApks(db, actor),
};
