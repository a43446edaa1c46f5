// The only file that touches the network. docs/protocol.md describes what it carries.

import { randomHex } from './lib/random.js';
import { recall, remember } from './lib/storage.js';

/**
 * As much of a WebSocket as the page uses.
 * @typedef {Pick<WebSocket, 'send' | 'close' | 'onopen' | 'onmessage' | 'onclose'>} Socket
 */

/** Whether other devices can reach the tables. Without a server there are no invitations, and no devices to link. */
export const hasServer = /** @type {boolean} */ (true);

const stored = recall('key', randomHex(32));
remember('key', stored);

/** This browser's secret. Its seats, its past games and its progress all belong to it. */
export const key = async () => stored;

/**
 * Rejects only if no answer came. `path` follows `/api/`.
 * @type {(method: string, path: string, body?: string | Blob, signal?: AbortSignal) => Promise<Response>}
 */
export async function send(method, path, body, signal) {
  const headers = { Authorization: `Bearer ${await key()}`, 'Content-Type': 'application/json' };
  return fetch(`/api/${path}`, { method, headers, body, signal });
}

/** @type {(table: string) => Socket} */
export const openSocket = (table) =>
  new WebSocket(`${location.origin.replace('http', 'ws')}/api/tables/${table}/socket`);

/** The address of a picture of a table's link. @type {(table: string) => string} */
export const qrCodeOf = (table) => `/api/tables/${table}/qr.svg`;
