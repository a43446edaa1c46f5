// Keeps the site for use without a network, and up to date, where the browser allows it.

import { asset } from '../lib/address.js';
import { redraw } from '../lib/dom.js';

const LOOK_AGAIN_MS = 60 * 60_000;

/** The folder that this page's files came from. */
export const BUILD = asset('').split('/').at(-2);

export const installation = {
  /** The build that is stored whole in this browser. @type {string | undefined} */
  stored: undefined,
  /** Shows the browser's own question, where it has one. @type {(() => void) | undefined} */
  offer: undefined,
};

addEventListener('beforeinstallprompt', (event) => {
  installation.offer = () => {
    installation.offer = undefined;
    /** @type {Event & {prompt: () => void}} */ (event).prompt();
  };
  redraw();
});

export async function install() {
  // A page that is served over plain HTTP has no service worker, and works only while its host can be reached.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  workers.onmessage = ({ data }) => {
    installation.stored = data;
    redraw();
  };
  const greet = () => workers.controller?.postMessage(asset(''));
  workers.oncontrollerchange = greet;
  greet();

  // A browser looks for a new version only when a page is loaded, and an installed one may stay open for weeks.
  const look = () =>
    document.hidden ||
    workers
      .register('service-worker.js')
      .then((registration) => (registration.installing ? registration : registration.update()))
      .catch(() => {});
  document.addEventListener('visibilitychange', look);
  addEventListener('online', look);
  setInterval(look, LOOK_AGAIN_MS);
  await look();
}
