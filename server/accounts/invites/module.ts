import { defineModule } from '../../platform/module.ts';
import { inviteRoutes } from './routes.ts';

export const invitesModule = defineModule({ name: 'Invites', routes: inviteRoutes });
