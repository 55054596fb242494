import platform from './20261225T0600-platform.ts';
import accounts from './20261225T0610-accounts.ts';
import apprepo from './20261225T0620-apprepo.ts';
import joining from './20261225T0630-joining.ts';
import tracker from './20261225T0700-tracker.ts';
import metadata from './20261225T0900-metadata.ts';
import backups from './20261225T1710-backups.ts';
import secondFactors from './20261225T1730-second-factors.ts';
import singleSignOn from './20261225T1745-single-sign-on.ts';
import userAdministration from './20261225T1745-user-administration.ts';
import notifications from './20261225T1800-notifications.ts';
import appChecksAndSources from './20261225T1920-app-checks-and-sources.ts';
import managers from './20261225T1950-managers.ts';
import community from './20261225T2000-community.ts';
import proxyRefusals from './20261225T2007-proxy-refusals.ts';
import appDownloads from './20261225T2014-app-downloads.ts';
import prereleaseAssets from './20261226T0925-prerelease-assets.ts';
import clientCalls from './20261226T0930-client-calls.ts';
import failingWorks from './20261226T0940-failing-works.ts';
import displayNames from './20261226T0950-display-names.ts';
import workLinks from './20261226T2135-work-links.ts';
import trackerWorks from './20261226T2140-tracker-works.ts';
import runningSums from './20261231T1310-running-sums.ts';
import retention from './20261231T1320-retention.ts';
import facetCounts from './20261231T1330-facet-counts.ts';
import pageIndexes from './20261231T1340-page-indexes.ts';

/**
 * Oldest first. A released migration is never edited or renamed: add another.
 * Declare a column `boolean` or `json_text`, and queries give and take booleans or objects for it.
 */
export const migrations = [
  { name: '20261225T0600-platform', sql: platform },
  { name: '20261225T0610-accounts', sql: accounts },
  { name: '20261225T0620-apprepo', sql: apprepo },
  { name: '20261225T0630-joining', sql: joining },
  { name: '20261225T0700-tracker', sql: tracker },
  { name: '20261225T0900-metadata', sql: metadata },
  { name: '20261225T1710-backups', sql: backups },
  { name: '20261225T1730-second-factors', sql: secondFactors },
  { name: '20261225T1745-single-sign-on', sql: singleSignOn },
  { name: '20261225T1745-user-administration', sql: userAdministration },
  { name: '20261225T1800-notifications', sql: notifications },
  { name: '20261225T1920-app-checks-and-sources', sql: appChecksAndSources },
  { name: '20261225T1950-managers', sql: managers },
  { name: '20261225T2000-community', sql: community },
  { name: '20261225T2007-proxy-refusals', sql: proxyRefusals },
  { name: '20261225T2014-app-downloads', sql: appDownloads },
  { name: '20261226T0925-prerelease-assets', sql: prereleaseAssets },
  { name: '20261226T0930-client-calls', sql: clientCalls },
  { name: '20261226T0940-failing-works', sql: failingWorks },
  { name: '20261226T0950-display-names', sql: displayNames },
  { name: '20261226T2135-work-links', sql: workLinks },
  { name: '20261226T2140-tracker-works', sql: trackerWorks },
  { name: '20261231T1310-running-sums', sql: runningSums },
  { name: '20261231T1320-retention', sql: retention },
  { name: '20261231T1330-facet-counts', sql: facetCounts },
  { name: '20261231T1340-page-indexes', sql: pageIndexes },
];
