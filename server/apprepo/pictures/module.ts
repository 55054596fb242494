import { on } from '../../platform/events.ts';
import { defineModule } from '../../platform/module.ts';
import { appDeleted } from '../apps/events.ts';
import { apprepo } from '../service.ts';
import { discardPicturesOf } from './pictures.ts';
import { pictureRoutes } from './routes.ts';

export const picturesModule = defineModule({
  name: 'App pictures',
  service: apprepo,
  routes: pictureRoutes,
  subscribers: [on(appDeleted, (tx, { target }) => discardPicturesOf(tx, Number(target.id)))],
});
