// The static site's twin of the page's `address.js`. A host may rewrite nothing, so the place follows `#/`.

const FILES = new URL('../../', import.meta.url).pathname;

/** @type {(path: string) => string} */
export const asset = (path) => FILES + path;

/** @type {(place: string) => string} */
export const hrefOf = (place) => `#/${place}`;

/** @type {(address?: Location | HTMLAnchorElement) => string} */
export const placeOf = ({ hash } = location) => hash.replace(/^#\/?/, '');

/** @type {(place: string) => void} */
export const replacePlace = (place) => history.replaceState(null, '', hrefOf(place));

/** @type {(place: string) => void} */
export const pushPlace = (place) => history.pushState(null, '', hrefOf(place));

/** @type {(link: HTMLAnchorElement) => boolean} */
export const leadsToScreen = (link) =>
  link.origin === location.origin && link.pathname === location.pathname && !link.download;

/** Only a server hands out secrets. @type {(name: string) => string | null} */
export const takeSecret = () => null;
