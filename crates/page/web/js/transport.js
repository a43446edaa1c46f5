// The only file that touches the network. docs/protocol.md describes what it carries.

import { randomHex } from './lib/random.js';
import { recall, remember } from './lib/storage.js';

/**
 * As much of a WebSocket as the page uses.
 * @typedef {Pick<WebSocket, 'send' | 'close' | 'onopen' | 'onmessage' | 'onclose'>} Socket
 */

/** Whether other devices can reach the tables. Without a server there are no invitations, and no devices to link. */
export const hasServer = /** @type {boolean} */ (true);

/** @type {(secret: string) => Record<string, string>} */
const headersFor = (secret) => ({ 'Parlour-Key': secret, 'Content-Type': 'application/json' });

/** Safari clears what scripts have stored after a week's absence, so the server keeps a copy in a cookie. */
async function keyInCookie() {
  const response = await fetch('/api/key');
  // A new key would replace the one in the cookie, so only a clear answer will do.
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  /** @type {import('./types.js').KeptKey} */
  const kept = await response.json();
  return kept.key;
}

async function findKey() {
  const kept = recall('key', '') || (await keyInCookie());
  // Another tab may have made one meanwhile.
  const secret = recall('key', kept ?? randomHex(32));
  remember('key', secret);
  // A request stays open until its answer is read. If it fails, the next visit makes up for it.
  fetch('/api/key', { method: 'PUT', headers: headersFor(secret) })
    .then((response) => response.text())
    .catch(() => {});
  return secret;
}

/** @type {Promise<string> | undefined} */
let found;

/** This browser's secret. Its seats, its past games and its progress all belong to it. */
export const key = () =>
  (found ??= findKey().catch((error) => {
    found = undefined;
    throw error;
  }));

/**
 * Rejects only if no answer came. `path` follows `/api/`.
 * @type {(method: string, path: string, body?: string | Blob, signal?: AbortSignal) => Promise<Response>}
 */
export async function send(method, path, body, signal) {
  return fetch(`/api/${path}`, { method, headers: headersFor(await key()), body, signal });
}

/** @type {(table: string) => Socket} */
export const openSocket = (table) =>
  new WebSocket(`${location.origin.replace('http', 'ws')}/api/tables/${table}/socket`);

/** What tells of each stored table, where the list is not asked for again and again. @type {() => BroadcastChannel | undefined} */
export const tableChanges = () => undefined;

/** The address of a picture of a table's link. @type {(table: string) => string} */
export const qrCodeOf = (table) => `/api/tables/${table}/qr.svg`;
