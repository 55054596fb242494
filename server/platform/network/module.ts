import { transact } from '../database/transaction.ts';
import { on, onAny } from '../events.ts';
import { defineModule } from '../module.ts';
import { settingChanged } from '../settings/settings.ts';
import { setupCompleted } from '../setup/setup.ts';
import { addressChange } from './address-change.ts';
import { httpsDoorOf } from './https/door.ts';
import { warnedCertificates } from './https/expiry.ts';
import { homeAuthority } from './https/own-certificate.ts';
import { uploadedCertificate } from './https/owner-certificates.ts';
import { httpsRoutes } from './https/routes.ts';
import { certificateFile, httpsEnabled, httpsPort, keyFile } from './https/settings.ts';
import { certificateRemoved, certificateUploaded } from './https/upload.ts';
import { localNameOf } from './local-name.ts';
import { publicNames, rememberPublicName } from './names.ts';
import { networkRoutes } from './routes.ts';
import {
  allowedHosts,
  knownAddress,
  lanAccess,
  localLabel,
  localNameEnabled,
  mainPort,
  publicUrl,
  trustedProxies,
  wantedBind,
} from './settings.ts';
import { noteVisits, savedVisit, saveLastVisit } from './visitors.ts';
import { followNetwork, followNetworkJob, networkWatch } from './watch.ts';

export const networkModule = defineModule({
  name: 'Network',
  routes: networkRoutes,
  observer: noteVisits,
  settings: [lanAccess, mainPort, publicUrl, allowedHosts, trustedProxies, publicNames, savedVisit],
  subscribers: [
    on(settingChanged, async (tx, { detail }) => {
      if (detail.key === publicUrl.key) await rememberPublicName(tx, String(detail.to));
      if (detail.key !== lanAccess.key) return;
      tx.afterCommit(({ door, config, settings }) =>
        door.moveTo(wantedBind(config, settings).host),
      );
    }),
  ],
  sweep: (ctx) => transact(ctx, saveLastVisit),
  start: (ctx) => transact(ctx, (tx) => rememberPublicName(tx, tx.settings.get(publicUrl))),
  stop: (ctx) => transact(ctx, saveLastVisit),
});

const identities = [homeAuthority, uploadedCertificate];

/** It must stop before the features do, so that they outlast the last request over HTTPS. */
export const reachModule = defineModule({
  name: 'HTTPS and the local name',
  routes: httpsRoutes,
  settings: [
    ...[localNameEnabled, localLabel, knownAddress, addressChange],
    ...[httpsEnabled, httpsPort, certificateFile, keyFile, warnedCertificates],
    ...identities.map(({ setting }) => setting),
  ],
  keys: identities.map(({ keys }) => keys),
  subscribers: [
    onAny([setupCompleted, certificateUploaded, certificateRemoved], (tx) =>
      tx.afterCommit(followNetwork),
    ),
    on(settingChanged, (tx, { detail }) => {
      if (detail.key.startsWith('network.')) tx.afterCommit(followNetwork);
    }),
  ],
  jobs: [followNetworkJob],
  schedules: [networkWatch],
  start(ctx) {
    // After a conflict, the certificate lacks the name.
    localNameOf(ctx).onClaimed = () => httpsDoorOf(ctx).follow(ctx);
    return followNetwork(ctx);
  },
  async stop(ctx) {
    await Promise.all([localNameOf(ctx).close(ctx), httpsDoorOf(ctx).close(ctx)]);
  },
});
