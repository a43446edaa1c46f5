// What a screen is, and how one leads to another. The router, which knows them all, does the showing.

import { pushPlace } from './lib/address.js';

/**
 * @typedef {object} Screen
 * @property {() => string} title
 * @property {() => import('./lib/dom.js').Child} draw
 * @property {(key: string) => boolean} [press] Handles a key, and says whether it meant anything.
 */

/**
 * @typedef {object} Visit
 * @property {string} name The second part of the path.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Fires when the player leaves.
 */

let show = async () => {};

/** @type {(showAddress: () => Promise<void>) => void} */
export const whenNavigating = (showAddress) => void (show = showAddress);

/** @type {(place: string) => Promise<void>} */
export function navigate(place) {
  pushPlace(place);
  return show();
}
