// The static site's twin of the page's `transport.js`: workers answer in place of a server.

import { asset } from './lib/address.js';
import { promptly } from './lib/patience.js';
import { install } from './site/install.js';
import { answer } from './site/routes.js';
import { isEmpty } from './site/storage.js';
import { TableSocket } from './site/socket.js';

export const hasServer = /** @type {boolean} */ (false);

/** All that is stored here is this browser's, so nothing checks it. */
export const key = async () => 'here';

/** @type {(method: string, path: string, body?: string | Blob, signal?: AbortSignal) => Promise<Response>} */
export async function send(method, path, body, signal) {
  // A newcomer's front page needs no worker, and so does not wait for the program to arrive.
  if (method === 'GET' && path === 'games') return promptly(fetch(asset('games.json'), { signal }));
  if (method === 'GET' && path === 'tables' && (await isEmpty()))
    return Response.json({ owner: false, tables: [] });
  return answer(method, path, body, signal);
}

/** @type {(table: string) => TableSocket} */
export const openSocket = (table) => new TableSocket(table);

export { changes as tableChanges } from './site/unsaved.js';

/** Nobody can be invited. @type {(table: string) => string} */
export const qrCodeOf = () => '';

// The first screen's own files come first.
addEventListener('load', () => setTimeout(install, 1000));
