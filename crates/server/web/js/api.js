// Requests to the server, as docs/protocol.md describes them.

import { send } from './transport.js';

/**
 * @typedef {{key: string, about: string, kind: string, default?: number, min?: number, max?: number,
 *   choices?: string[]}} OptionSpec
 * @typedef {Record<string, string | number>} Options
 * @typedef {{name: string, title: string, rules: string, seats: {min: number, max: number},
 *   options: OptionSpec[], opponents: {name: string, about: string}[]}} Listing
 */

/**
 * The answer, or an error with the server's reason.
 * @type {(path: string, init?: {method?: string, body?: string | Blob, signal?: AbortSignal}) => Promise<Response>}
 */
export async function request(path, { method = 'GET', body, signal } = {}) {
  const response = await send(method, path, body, signal).catch((cause) => {
    throw new Error('Parlour cannot be reached. Is it still running?', { cause });
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  throw new Error(refusal.error);
}

/** @type {(path: string, signal?: AbortSignal) => Promise<any>} */
export const get = async (path, signal) => (await request(path, { signal })).json();

/** @type {(path: string, body: object, signal?: AbortSignal) => Promise<any>} */
export const post = async (path, body, signal) =>
  (await request(path, { method: 'POST', body: JSON.stringify(body), signal })).json();

/** @type {Listing[] | undefined} */
let listings;

/** @type {() => Promise<Listing[]>} */
export const catalog = async () => listings ?? (listings = (await get('games')).games);

/** @type {(name: string) => Promise<Listing>} */
export async function listingOf(name) {
  const listing = (await catalog()).find((each) => each.name === name);
  if (!listing) throw new Error(`There is no game called ${name}.`);
  return listing;
}
