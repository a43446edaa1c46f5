// Requests to the server, as docs/protocol.md describes them.

import { send } from './transport.js';

/** @import { Catalog, Problem } from './types.js' */

/** @typedef {import('./types.js').GameInfo} Listing */
/** @typedef {import('./types.js').OptionSpec} OptionSpec */
/** @typedef {import('./types.js').Options} Options */

/**
 * The answer, or an error with the server's reason.
 * @type {(path: string, init?: {method?: string, body?: string | Blob, signal?: AbortSignal}) => Promise<Response>}
 */
export async function request(path, { method = 'GET', body, signal } = {}) {
  const response = await send(method, path, body, signal).catch((cause) => {
    throw new Error('Parlour cannot be reached. Are you online, and is it still running?', { cause });
  });
  if (response.ok) return response;
  /** @type {Problem | undefined} */
  const refusal = await response.json().catch(() => undefined);
  const byProxy = response.status === 413 && 'The proxy in front of Parlour does not pass a file this large.';
  throw new Error(refusal?.error ?? (byProxy || `The server answered ${response.status}.`));
}

/** @type {<T>(path: string, signal?: AbortSignal) => Promise<T>} */
export const get = async (path, signal) => (await request(path, { signal })).json();

/** @type {<T>(path: string, body: object, signal?: AbortSignal) => Promise<T>} */
export const post = async (path, body, signal) =>
  (await request(path, { method: 'POST', body: JSON.stringify(body), signal })).json();

/** @type {<T>(path: string, body?: object) => Promise<T>} */
export const put = async (path, body) =>
  (await request(path, { method: 'PUT', body: JSON.stringify(body) })).json();

/** @type {<T>(path: string) => Promise<T>} */
export const remove = async (path) => (await request(path, { method: 'DELETE' })).json();

/** @type {Promise<Catalog> | undefined} */
let fetched;

export const wholeCatalog = () =>
  (fetched ??= /** @type {Promise<Catalog>} */ (get('games')).catch((error) => {
    fetched = undefined;
    throw error;
  }));

/** @type {() => Promise<Listing[]>} */
export const catalog = async () => (await wholeCatalog()).games;

/** @type {(name: string) => Promise<Listing>} */
export async function listingOf(name) {
  const listing = (await catalog()).find((each) => each.name === name);
  if (!listing) throw new Error(`There is no game called ${name}.`);
  return listing;
}
