// The frame around every screen, and where the page starts.

import { post } from './api.js';
import { hostFooter, hostNews } from './host.js';
import { asset, hrefOf, placeOf, takeSecret } from './lib/address.js';
import { h, mount, redraw } from './lib/dom.js';
import { guardAgainstDoubleTaps } from './lib/double-tap.js';
import { waitingForMe, watchGames } from './my-games.js';
import { prefs } from './prefs.js';
import { followLink, route, showAddress } from './router.js';
import { showInTab } from './tab.js';
import { iconButton, linkButton } from './ui/controls.js';
import { drawDialog } from './ui/dialog.js';
import { showSettings } from './ui/settings.js';

/** @import { Child } from './lib/dom.js' */

const SECTIONS = [
  ['puzzles', 'Puzzles'],
  ['analysis', 'Analysis'],
  ['games', 'Games'],
];

function header() {
  const waiting = waitingForMe().length;
  const count =
    waiting > 0 && h('span', { class: 'count' }, waiting, h('span', { class: 'unseen' }, ' waiting for you'));
  const links = SECTIONS.map(([place, label]) =>
    h(
      'a',
      { href: hrefOf(place), 'aria-current': placeOf().startsWith(place) && 'page' },
      label,
      place === 'games' && count,
    ),
  );
  return h(
    'header',
    { class: 'masthead' },
    h(
      'a',
      { class: 'brand', href: hrefOf(''), 'aria-label': 'Parlour' },
      h('img', { src: asset('icon.svg'), alt: '' }),
      h('span', {}, 'Parlour'),
    ),
    h('nav', {}, links),
    iconButton('settings', 'Settings', showSettings),
  );
}

/** @type {(reason: string) => Child} */
const failed = (reason) =>
  h(
    'section',
    { class: 'lost' },
    h('h1', {}, 'Nothing to play here'),
    h('p', {}, reason),
    linkButton('Back to the games', '', { class: 'button primary' }),
  );

/** @type {typeof route.screen} */
let shown;
let visits = 0;

function page() {
  const { screen, failure } = route;
  if (screen !== shown) visits += 1;
  shown = screen;
  showInTab(screen?.title() ?? 'Parlour');
  /** A new screen starts at its top, with the focus in it. @type {(main: HTMLElement) => void} */
  const created = (main) => {
    scrollTo(0, 0);
    if (visits > 1) main.focus({ preventScroll: true });
  };
  const main = h('main', { key: visits, tabindex: -1, created }, failure ? failed(failure) : screen?.draw());
  const place = placeOf();
  const footer =
    screen && !place && h('footer', {}, hostFooter(), h('a', { href: hrefOf('about') }, 'About'));
  return [header(), h('div', { class: 'banners' }, hostNews(place)), main, footer, drawDialog()];
}

/** Holding one of these repeats it. Any other key acts once, as it may make a move. */
const REPEATING_KEYS = ['ArrowLeft', 'ArrowRight', '[', ']', '+', '=', '-'];
let keyWasUsed = false;

/** @type {(event: KeyboardEvent) => void} */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest('input, select, textarea, dialog'))
    return;
  if (['Enter', ' '].includes(event.key) && target.closest('a, button, summary')) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (!event.repeat || REPEATING_KEYS.includes(key)) keyWasUsed = Boolean(route.screen?.press?.(key));
  if (keyWasUsed) event.preventDefault();
  redraw();
}

/** The address that `parlour serve` opens shows that this browser is the machine owner's. */
async function claimOwnership() {
  const secret = takeSecret('owner');
  if (!secret) return;
  // An old secret only means that the terminal's games are not listed.
  await post('owner', { secret }).catch(() => {});
}

async function arrive() {
  const code = takeSecret('link');
  await claimOwnership();
  await showAddress();
  if (code) (await import('./ui/link-device.js')).askToLink(code);
}

guardAgainstDoubleTaps();
addEventListener('click', followLink);
addEventListener('keydown', onKey);
addEventListener('popstate', arrive);
mount(/** @type {Element} */ (document.getElementById('page')), page);
void arrive().then(watchGames);
if (prefs.notify) void import('./notifications.js');
