// A link that holds a game. It becomes a table of the player's own, or goes on at the one that has its earlier turns.

import { request } from '../api.js';
import { replacePlace } from '../lib/address.js';
import { unpack } from '../lib/packed.js';
import { open as openTable } from '../table/screen.js';

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open(visit) {
  // A link may have taken a full stop with it.
  const packed = visit.name.replace(/[^\w-]+$/, '');
  const seat = parseInt(visit.query.get('seat') ?? '');
  const route = `import?link=true${seat ? `&seat=${seat}` : ''}`;
  /** @type {import('../types.js').Created} */
  const { id } = await (await request(route, { method: 'POST', body: await unpack(packed) })).json();
  if (!visit.signal.aborted) replacePlace(`t/${id}`);
  return openTable({ ...visit, name: id });
}
