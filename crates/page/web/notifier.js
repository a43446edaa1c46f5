// The served page's service worker. It shows what the server pushes, and leads from there to the table.

/// <reference lib="webworker" />

const notifier = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** A table's new notification replaces its last, and must not do so in silence. @type {(message: import('./js/types.js').PushMessage) => Promise<void>} */
function show({ title, body, table }) {
  const options = { body, tag: table, renotify: true, icon: '/icon-192.png' };
  return notifier.registration.showNotification(title, options);
}

/** An open page goes there itself, since only it knows what it shows now. @type {(table: string) => Promise<unknown>} */
async function goTo(table) {
  const place = table && `t/${table}`;
  const [page] = await notifier.clients.matchAll({ type: 'window', includeUncontrolled: true });
  page?.postMessage(place);
  return page?.focus() ?? notifier.clients.openWindow(`/${place}`);
}

notifier.addEventListener('install', () => notifier.skipWaiting());
notifier.addEventListener('push', (event) => event.waitUntil(show(event.data?.json())));
// An open page that has no push shows its own through here, since phones allow no other way.
notifier.addEventListener('message', (event) => event.waitUntil(show(event.data)));
notifier.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.tag));
});
