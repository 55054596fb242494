import workerUrl from './push-worker.ts?worker&url';

/** Why this page cannot have Web Push, if it cannot. */
export function obstacleToPush(): string | undefined {
  if (!isSecureContext) {
    return 'Browsers allow Web Push only over HTTPS, and this page came over plain HTTP. Open Homeport by its HTTPS address, or use another channel.';
  }
  if (navigator.userAgent.includes('Electron/')) {
    return 'The desktop app has no push service. Open Homeport in a browser for Web Push.';
  }
  if (!('serviceWorker' in navigator && 'PushManager' in window)) {
    return 'This browser has no Web Push.';
  }
  return undefined;
}

/** The hash by which the server names this browser's subscription, if it has one. */
export async function hashOfSubscription(): Promise<string | null> {
  const registration = await navigator.serviceWorker.getRegistration(workerUrl);
  const subscription = await registration?.pushManager.getSubscription();
  if (!subscription) return null;
  const hash = await crypto.subtle.digest(
    'SHA-256',
    new TextEncoder().encode(subscription.endpoint),
  );
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** No page lies in the worker's scope, so `serviceWorker.ready` would never resolve. */
async function startWorker(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(workerUrl);
  const worker = registration.installing ?? registration.waiting;
  while (!registration.active && worker && worker.state !== 'redundant') {
    await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
  }
  return registration;
}

export async function subscribe(applicationServerKey: string) {
  if ((await Notification.requestPermission()) !== 'granted') {
    throw new Error("Allow notifications in the browser's settings for this site, and try again.");
  }
  const { pushManager } = await startWorker();
  // An earlier one may be another account's, or for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const { p256dh = '', auth = '' } = subscription.toJSON().keys ?? {};
  return { endpoint: subscription.endpoint, keys: { p256dh, auth } };
}
