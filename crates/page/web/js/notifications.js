// A word from the browser when somebody starts to wait for the player, for as long as a page is open.

import { listingOf } from './api.js';
import { asset } from './lib/address.js';
import { listed } from './lib/words.js';
import { keepsOthersWaiting, myGames, rivalsAt, waitingForMe } from './my-games.js';
import { navigate } from './navigation.js';
import { prefs, setPrefs } from './prefs.js';

/** @import { TableEntry } from './types.js' */

const NOT_HERE = 'This browser shows no notifications for this address. The tab still counts your turns.';
const BLOCKED = 'Your browser has blocked notifications. Allow them in its settings for this site.';

const isPossible = () => isSecureContext && 'Notification' in window;

export const isNotifying = () => prefs.notify && isPossible() && Notification.permission === 'granted';

/** Switching them on shows one, or fails with the reason. @type {(notify: boolean) => Promise<void>} */
export async function setNotifying(notify) {
  if (notify) {
    if (!isPossible()) throw new Error(NOT_HERE);
    if ((await Notification.requestPermission()) !== 'granted') throw new Error(BLOCKED);
    try {
      new Notification('Parlour', {
        body: 'This is how you will hear of your turn.',
        icon: asset('icon.svg'),
      });
    } catch (cause) {
      // Phones grant the permission, and then keep notifications for installed apps.
      throw new Error(NOT_HERE, { cause });
    }
  }
  setPrefs({ notify });
}

/** @type {(table: TableEntry) => Promise<void>} */
async function notifyOf(table) {
  const { title } = await listingOf(table.game);
  // With a tag, several open tabs show it once.
  const options = {
    body: `${title} with ${listed(rivalsAt(table))}`,
    tag: table.id,
    icon: asset('icon.svg'),
  };
  const notification = new Notification(table.your_turn ? 'Your turn' : 'Your answer is awaited', options);
  notification.onclick = () => {
    notification.close();
    window.focus();
    void navigate(`t/${table.id}`);
  };
}

myGames.listeners.push((before) => {
  if (!isNotifying() || document.hasFocus()) return;
  const known = before.filter(keepsOthersWaiting).map(({ id }) => id);
  for (const table of waitingForMe()) if (!known.includes(table.id)) void notifyOf(table);
});
