// The only file that knows where the page is served from. Elsewhere a screen is named by its place, such as
// `t/ID` or `new/four?with=online`; the front page's place is the empty string.

const ROOT = new URL('../../', import.meta.url).pathname;

/** The address of one of the page's own files. @type {(path: string) => string} */
export const asset = (path) => ROOT + path;

/** The address of a screen. @type {(place: string) => string} */
export const hrefOf = (place) => ROOT + place;

/** The place that an address leads to; by default, the one that is open. @type {(address?: Location | HTMLAnchorElement) => string} */
export const placeOf = ({ pathname, search } = location) => pathname.slice(ROOT.length) + search;

/** Changes the address without opening another screen. @type {(place: string) => void} */
export const replacePlace = (place) => history.replaceState(null, '', hrefOf(place));

/** Adds a place to the browser's history. @type {(place: string) => void} */
export const pushPlace = (place) => history.pushState(null, '', hrefOf(place));

/** @type {(link: HTMLAnchorElement) => boolean} */
export const leadsToScreen = (link) =>
  link.origin === location.origin && !link.download && link.rel !== 'external';

/** What follows `#name=`, which no server is sent. Taking it clears it from the address. @type {(name: string) => string | null} */
export function takeSecret(name) {
  const secret = new URLSearchParams(location.hash.slice(1)).get(name);
  if (secret) replacePlace(placeOf());
  return secret;
}
