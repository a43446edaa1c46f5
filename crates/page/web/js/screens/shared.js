// A link that holds a game. It becomes a table of the player's own, and the same one if it is opened again.

import { request } from '../api.js';
import { replacePlace } from '../lib/address.js';
import { unpack } from '../lib/packed.js';
import { open as openTable } from '../table/screen.js';

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open(visit) {
  // A link may have taken a full stop with it.
  const packed = visit.name.replace(/[^\w-]+$/, '');
  /** @type {import('../types.js').Created} */
  const { id } = await (await request('import', { method: 'POST', body: await unpack(packed) })).json();
  if (!visit.signal.aborted) replacePlace(`t/${id}`);
  return openTable({ ...visit, name: id });
}
