// A link that holds a game. It becomes a table of the player's own, and the same one if it is opened again.

import { get, request } from '../api.js';
import { replacePlace } from '../lib/address.js';
import { unpack } from '../lib/packed.js';
import { recall, remember } from '../lib/storage.js';
import { open as openTable } from '../table/screen.js';

/** A packed text ends in a checksum, so its end tells links apart. */
const MARK_LENGTH = 24;

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open(visit) {
  // A link may have taken a full stop with it.
  const packed = visit.name.replace(/[^\w-]+$/, '');
  const [record, mark] = [await unpack(packed), `shared.${packed.slice(-MARK_LENGTH)}`];
  const known = recall(mark, '');
  /** @type {{id: string}} */
  const { id } =
    (known && (await get(`tables/${known}`).catch(() => undefined))) ||
    (await (await request('import', { method: 'POST', body: record })).json());
  remember(mark, id);
  if (!visit.signal.aborted) replacePlace(`t/${id}`);
  return openTable({ ...visit, name: id });
}
