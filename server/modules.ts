import { apiKeysModule } from './accounts/api-keys/module.ts';
import { addressGateModule, bansModule } from './accounts/bans/module.ts';
import { desktopModule } from './accounts/desktop/module.ts';
import { invitesModule } from './accounts/invites/module.ts';
import { oidcModule } from './accounts/oidc/module.ts';
import { passkeysModule } from './accounts/passkeys/module.ts';
import { passwordResetsModule } from './accounts/password-resets/module.ts';
import { passwordsModule } from './accounts/passwords/module.ts';
import { registrationModule } from './accounts/registration/module.ts';
import { secondFactorsModule } from './accounts/second-factors/module.ts';
import { sessionsModule } from './accounts/sessions/module.ts';
import { signInModule } from './accounts/sign-in/module.ts';
import { usersModule } from './accounts/users/module.ts';
import { ownerStep } from './accounts/users/owner.ts';
import { apksModule } from './apprepo/apks/module.ts';
import { appsModule } from './apprepo/apps/module.ts';
import { categoriesModule } from './apprepo/categories/module.ts';
import { deployTokensModule } from './apprepo/deploy-tokens/module.ts';
import { appFeedsModule } from './apprepo/feeds/module.ts';
import { forgesModule } from './apprepo/forges/module.ts';
import { indexModule } from './apprepo/index/module.ts';
import { keystoreModule, signingKeyStep } from './apprepo/keystore/module.ts';
import { listingFilesModule } from './apprepo/listing-files/module.ts';
import { malwareModule } from './apprepo/malware/module.ts';
import { moveInModule } from './apprepo/move-in/module.ts';
import { picturesModule } from './apprepo/pictures/module.ts';
import { proxiesModule } from './apprepo/proxies/module.ts';
import { repositoryModule } from './apprepo/repository/module.ts';
import { reproducibilityModule } from './apprepo/reproducibility/module.ts';
import { sbomModule } from './apprepo/sbom/module.ts';
import { appSourcesModule } from './apprepo/sources/module.ts';
import { appStatsModule } from './apprepo/stats/module.ts';
import { backupModule } from './backup/module.ts';
import { backupStep } from './backup/schedule.ts';
import { commands } from './commands.ts';
import { callersModule } from './metadata/callers/module.ts';
import { correctionsModule } from './metadata/corrections/module.ts';
import { clientsDoorModule } from './metadata/door/module.ts';
import { metadataStep } from './metadata/door/setup-step.ts';
import { unknownCallsModule } from './metadata/door/unknown-calls.ts';
import { filmApiModule } from './metadata/film-api/module.ts';
import { managersModule } from './metadata/managers/module.ts';
import { mediaModule } from './metadata/media/module.ts';
import { mediaserverModule } from './metadata/mediaserver/module.ts';
import { seriesApiModule } from './metadata/series-api/module.ts';
import { sourcesModule } from './metadata/sources/module.ts';
import { workLookup } from './metadata/work-lookup/work-lookup.ts';
import { worksModule } from './metadata/works/module.ts';
import { metricsModule } from './metrics/module.ts';
import { channelsModule } from './notifications/channels/module.ts';
import { destinationsModule } from './notifications/destinations/module.ts';
import { inboxModule } from './notifications/inbox/module.ts';
import { outboxModule } from './notifications/outbox/module.ts';
import { panicModule } from './panic/module.ts';
import { auditModule } from './platform/audit/module.ts';
import { clientsModule } from './platform/clients/module.ts';
import { commandsModule } from './platform/commands/channel.ts';
import { filesModule } from './platform/files/module.ts';
import { httpModule } from './platform/http/module.ts';
import { jobsModule } from './platform/jobs/module.ts';
import { networkModule, reachModule } from './platform/network/module.ts';
import { networkStep } from './platform/network/setup-step.ts';
import { outboundModule } from './platform/outbound/module.ts';
import { findersModule } from './platform/search/module.ts';
import { settingsModule } from './platform/settings/module.ts';
import { setupModule } from './platform/setup/module.ts';
import { systemModule } from './platform/system/module.ts';
import { activityModule } from './tracker/activity/module.ts';
import { announceModule } from './tracker/announce/module.ts';
import { antiCheatModule } from './tracker/anti-cheat/module.ts';
import { torrentCategoriesModule } from './tracker/categories/module.ts';
import { commentsModule } from './tracker/comments/module.ts';
import { favoritesModule } from './tracker/favorites/module.ts';
import { feedsModule } from './tracker/feeds/module.ts';
import { forumModule } from './tracker/forum/module.ts';
import { freeleechModule } from './tracker/freeleech/module.ts';
import { hitAndRunModule } from './tracker/hit-and-run/module.ts';
import { membersModule } from './tracker/members/module.ts';
import { moderationModule } from './tracker/moderation/module.ts';
import { pointsModule } from './tracker/points/module.ts';
import { profilesModule } from './tracker/profiles/module.ts';
import { reportsModule } from './tracker/reports/module.ts';
import { requestsModule } from './tracker/requests/module.ts';
import { rolesModule } from './tracker/roles/module.ts';
import { searchModule } from './tracker/search/module.ts';
import { shopModule } from './tracker/shop/module.ts';
import { trackerSiteModule } from './tracker/site/module.ts';
import { trackerStep } from './tracker/site/setup-step.ts';
import { trackerStatisticsModule } from './tracker/statistics/module.ts';
import { tagsModule } from './tracker/tags/module.ts';
import { torrentsModule } from './tracker/torrents/module.ts';
import { torznabModule } from './tracker/torznab/module.ts';
import { uploadRulesModule } from './tracker/upload-rules/module.ts';
import { trackerWorksModule } from './tracker/works/module.ts';

export const setupSteps = {
  admin: ownerStep,
  network: networkStep,
  signing_key: signingKeyStep,
  tracker: trackerStep,
  metadata: metadataStep,
  backup: backupStep,
};

/** Every feature, in the order they start. */
export const modules = [
  httpModule,
  systemModule,
  settingsModule,
  networkModule,
  outboundModule,
  filesModule,
  auditModule,
  clientsModule,
  findersModule,
  // Ahead of all that reads the tracker's tables at its start.
  panicModule,
  metricsModule,
  setupModule(setupSteps),

  usersModule,
  passwordsModule,
  apiKeysModule,
  sessionsModule,
  signInModule,
  secondFactorsModule,
  passkeysModule,
  oidcModule,
  desktopModule,
  registrationModule,
  invitesModule,
  passwordResetsModule,
  bansModule,

  outboxModule,
  destinationsModule,
  channelsModule,
  inboxModule,

  repositoryModule,
  keystoreModule,
  categoriesModule,
  appsModule,
  picturesModule,
  apksModule,
  forgesModule,
  proxiesModule,
  appSourcesModule,
  malwareModule,
  sbomModule,
  reproducibilityModule,
  listingFilesModule,
  appFeedsModule,
  appStatsModule,
  indexModule,
  deployTokensModule,
  moveInModule,

  trackerSiteModule,
  membersModule,
  torrentCategoriesModule,
  tagsModule,
  uploadRulesModule,
  freeleechModule,
  commentsModule,
  // Ahead of the torrents, or `/api/torrents/:hash` would take its paths.
  searchModule,
  torrentsModule,
  moderationModule,
  announceModule,
  // After the announces, which refuse a banned address in their own protocol.
  addressGateModule,
  activityModule,
  torznabModule,
  feedsModule,
  trackerWorksModule(workLookup),
  pointsModule,
  shopModule,
  requestsModule,
  rolesModule,
  // Ahead of the profiles, or `/api/users/:id` would take its path.
  hitAndRunModule,
  profilesModule,
  antiCheatModule,
  reportsModule,
  forumModule,
  favoritesModule,
  trackerStatisticsModule,

  sourcesModule,
  worksModule,
  correctionsModule,
  managersModule,
  mediaModule,
  callersModule,
  seriesApiModule,
  filmApiModule,
  unknownCallsModule,
  mediaserverModule,
  clientsDoorModule,

  reachModule,
  backupModule,
  commandsModule(commands),

  // Last, so that no job runs before the features have started, or after they have stopped.
  jobsModule,
];

type AnyRoute = NonNullable<(typeof modules)[number]['routes']>[number];

/** What each route takes and gives, by `METHOD /path`. */
export type Api = { [C in NonNullable<AnyRoute['contract']> as C['key']]: C };
