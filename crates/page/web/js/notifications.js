// A word from the browser when somebody waits for the player: pushed by the server, or only while a page is open.

import { get, listingOf, put, remove } from './api.js';
import { asset } from './lib/address.js';
import { listed } from './lib/words.js';
import { keepsOthersWaiting, myGames, rivalsAt, waitingForMe } from './my-games.js';
import { navigate } from './navigation.js';
import { prefs, setPrefs } from './prefs.js';
import { deviceName } from './ui/link-device.js';

/** @import { PushKey, PushMessage, TableEntry } from './types.js' */

/** @typedef {typeof prefs.notify} Notifying `true` is while a page is open. */

const PLAIN_HTTP =
  'This address is plain HTTP, where browsers allow no notifications. To get them, whoever runs Parlour ' +
  'puts it behind a proxy with HTTPS, and starts it with “--url https://…”. The tab still counts your turns.';
const NOT_INSTALLED =
  'This browser shows no notifications here. On an iPhone or iPad, press Share, then Add to Home Screen, ' +
  'and open Parlour from there.';
const BLOCKED = 'Your browser has blocked notifications. Allow them in its settings for this site.';
const NO_PUSH =
  'This browser cannot be reached while Parlour is closed. It may have push messages switched off.';

/** Why there can be no notifications here, if there cannot. */
export function obstacle() {
  if (!isSecureContext) return PLAIN_HTTP;
  return 'Notification' in window && 'serviceWorker' in navigator ? undefined : NOT_INSTALLED;
}

/** @type {() => Notifying} */
export const notifying = () => !obstacle() && Notification.permission === 'granted' && prefs.notify;

const notifier = () =>
  navigator.serviceWorker.register(asset('notifier.js')).then(() => navigator.serviceWorker.ready);

/** @type {(message: PushMessage) => Promise<void>} */
const show = async (message) => (await notifier()).active?.postMessage(message);

async function subscribe() {
  const [{ pushManager }, { key }] = await Promise.all([
    notifier(),
    /** @type {Promise<PushKey>} */ (get('push')),
  ]);
  const ask = async () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  // A subscription that was made with another database's key stands in the way.
  const subscription = await ask()
    .catch(() => unsubscribe().then(ask))
    .catch((cause) => Promise.reject(new Error(NO_PUSH, { cause })));
  await put('push', { subscription, name: deviceName() });
}

const unsubscribe = async () => (await (await notifier()).pushManager.getSubscription())?.unsubscribe();

/** Switching them on shows one, or fails with the reason. @type {(notify: Notifying) => Promise<void>} */
export async function setNotifying(notify) {
  if (notify && (await Notification.requestPermission()) !== 'granted') throw new Error(BLOCKED);
  if (notify === 'always') await subscribe();
  else if (prefs.notify === 'always') await remove('push').then(unsubscribe);
  setPrefs({ notify });
  if (notify) await show({ title: 'Parlour', body: 'This is how you will hear of your turn.', table: '' });
}

/** @type {(table: TableEntry) => Promise<void>} */
async function notifyOf(table) {
  const body = `${(await listingOf(table.game)).title} with ${listed(rivalsAt(table))}`;
  await show({ title: table.your_turn ? 'Your turn' : 'Your answer is awaited', body, table: table.id });
}

myGames.listeners.push((before) => {
  if (notifying() !== true || document.hasFocus()) return;
  const known = before.filter(keepsOthersWaiting).map(({ id }) => id);
  for (const table of waitingForMe()) if (!known.includes(table.id)) void notifyOf(table);
});

if (!obstacle()) navigator.serviceWorker.onmessage = ({ data }) => navigate(data);
// A browser may change its subscription at any time. If this fails, the next visit makes up for it.
if (notifying() === 'always') subscribe().catch(() => {});
