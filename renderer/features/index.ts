import type { Feature } from '../app/feature.ts';
import { accessFeature } from './access/feature.ts';
import { apiKeysFeature } from './api-keys/feature.ts';
import { appSourcesFeature } from './app-sources/feature.ts';
import { appStatsFeature } from './app-stats/feature.ts';
import { appsFeature } from './apps/feature.ts';
import { auditFeature } from './audit/feature.ts';
import { backupFeature } from './backup/feature.ts';
import { bansFeature } from './bans/feature.ts';
import { categoriesFeature } from './categories/feature.ts';
import { cheatFlagsFeature } from './cheat-flags/feature.ts';
import { clientsFeature } from './clients/feature.ts';
import { connectFeature } from './connect/feature.ts';
import { correctionsFeature } from './corrections/feature.ts';
import { favoritesFeature } from './favorites/feature.ts';
import { forumFeature } from './forum/feature.ts';
import { appearanceFeature, frontPageFeature } from './front-page/feature.ts';
import { hitAndRunFeature } from './hit-and-run/feature.ts';
import { homeFeature } from './home/feature.ts';
import { invitesFeature } from './invites/feature.ts';
import { jobsFeature } from './jobs/feature.ts';
import { managersFeature } from './managers/feature.ts';
import { linkedWorksFeature } from './linked-works/feature.ts';
import { membersFeature } from './members/feature.ts';
import { metricsFeature } from './metrics/feature.ts';
import { moderationFeature } from './moderation/feature.ts';
import { moveInFeature } from './move-in/feature.ts';
import { networkFeature } from './network/feature.ts';
import { notificationsFeature } from './notifications/feature.ts';
import { panicFeature } from './panic/feature.ts';
import { passwordResetsFeature } from './password-resets/feature.ts';
import { passwordsFeature } from './passwords/feature.ts';
import { economyFeature, pointsFeature } from './points/feature.ts';
import { profileFeature } from './profile/feature.ts';
import { profilesFeature } from './profiles/feature.ts';
import { registrationFeature } from './registration/feature.ts';
import { reportsFeature } from './reports/feature.ts';
import { repositoryFeature } from './repository/feature.ts';
import { rolesFeature } from './roles/feature.ts';
import { scanningFeature } from './scanning/feature.ts';
import { requestsFeature } from './requests/feature.ts';
import { searchFeature } from './search/feature.ts';
import { searchMissesFeature } from './search-misses/feature.ts';
import { sessionsFeature } from './sessions/feature.ts';
import { settingsFeature } from './settings/feature.ts';
import { setupFeature } from './setup/feature.ts';
import { shopFeature } from './shop/feature.ts';
import { sourcesFeature } from './sources/feature.ts';
import { systemFeature } from './system/feature.ts';
import { tagsFeature } from './tags/feature.ts';
import { torrentCategoriesFeature } from './torrent-categories/feature.ts';
import { torrentsFeature } from './torrents/feature.ts';
import { torznabFeature } from './torznab/feature.ts';
import { trackerSiteFeature } from './tracker-site/feature.ts';
import { trackerStatsFeature } from './tracker-stats/feature.ts';
import { uploadRulesFeature } from './upload-rules/feature.ts';
import { usersFeature } from './users/feature.ts';
import { worksFeature } from './works/feature.ts';

/** Every feature, in the order of their navigation entries, checks, panels and settings. */
export const features: Feature[] = [
  setupFeature,
  homeFeature,
  connectFeature,
  profileFeature,
  networkFeature,
  appsFeature,
  repositoryFeature,
  categoriesFeature,
  scanningFeature,
  appSourcesFeature,
  appStatsFeature,
  moveInFeature,
  frontPageFeature,
  searchFeature,
  torrentsFeature,
  membersFeature,
  favoritesFeature,
  profilesFeature,
  requestsFeature,
  linkedWorksFeature,
  forumFeature,
  pointsFeature,
  shopFeature,
  moderationFeature,
  reportsFeature,
  cheatFlagsFeature,
  hitAndRunFeature,
  trackerSiteFeature,
  trackerStatsFeature,
  appearanceFeature,
  torrentCategoriesFeature,
  tagsFeature,
  uploadRulesFeature,
  rolesFeature,
  economyFeature,
  torznabFeature,
  searchMissesFeature,
  worksFeature,
  sourcesFeature,
  clientsFeature,
  managersFeature,
  correctionsFeature,
  usersFeature,
  invitesFeature,
  bansFeature,
  passwordResetsFeature,
  registrationFeature,
  apiKeysFeature,
  passwordsFeature,
  sessionsFeature,
  accessFeature,
  backupFeature,
  notificationsFeature,
  jobsFeature,
  auditFeature,
  metricsFeature,
  systemFeature,
  panicFeature,
  settingsFeature,
];
