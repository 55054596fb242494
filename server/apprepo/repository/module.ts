import { defineModule } from '../../platform/module.ts';
import { appChanges, apprepo } from '../service.ts';
import { repoIconFileId } from './icon.ts';
import { repositoryRoutes } from './routes.ts';
import {
  defaultRetention,
  maxApkMb,
  publicRepoUrl,
  repoDescription,
  repoName,
} from './settings.ts';

export const repositoryModule = defineModule({
  name: 'Repository',
  service: apprepo,
  routes: repositoryRoutes,
  settings: [
    apprepo.enabled,
    repoName,
    repoDescription,
    publicRepoUrl,
    repoIconFileId,
    defaultRetention,
    maxApkMb,
    appChanges.setting,
  ],
});
