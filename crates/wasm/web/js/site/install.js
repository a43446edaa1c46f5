// Makes the site work without a network, where the browser allows it.

import { asset } from '../lib/address.js';

export async function install() {
  // A page that is served over plain HTTP has no service worker, and works only while its host can be reached.
  const registration = await navigator.serviceWorker?.register('service-worker.js').catch(() => undefined);
  registration?.active?.postMessage(asset(''));
}
