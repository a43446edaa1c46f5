// The static site's twin of the page's `host.js`: a new version, playing offline, and Safari's erasing.

import { h } from './lib/dom.js';
import { recall, remember } from './lib/storage.js';
import { myGames } from './my-games.js';
import { BUILD, installation } from './site/install.js';
import { DAY } from './time.js';
import { icon } from './ui/art.js';
import { banner, button, iconButton, linkButton } from './ui/controls.js';
import { openDialog } from './ui/dialog.js';

/** @import { Child } from './lib/dom.js' */

/** Well inside Safari's week. */
const REMIND_MS = 3 * DAY;
const ERASED = 'Safari erases your games after a week without a visit, unless Parlour is installed.';

/** Every browser on an iPhone is Safari within. */
const isAtRisk = navigator.vendor.startsWith('Apple') && !matchMedia('(display-mode: standalone)').matches;

const howToInstall = () =>
  openDialog('Install Parlour', () => [
    h(
      'p',
      {},
      'Press Share, and then ',
      h('b', {}, 'Add to Home Screen'),
      '. On a Mac, choose ',
      h('b', {}, 'Add to Dock'),
      '.',
    ),
    h(
      'p',
      {},
      'It starts with no games. To bring yours along, use Export everything here, and Import there. Both are under Games.',
    ),
  ]);

/** @type {(look?: string) => Child} */
function installButton(look) {
  const install = installation.offer ?? (isAtRisk && howToInstall);
  return install && button('Install', install, { class: look });
}

const offline = () =>
  installation.stored && h('span', { role: 'status' }, icon('check'), 'Ready to play offline');

/** @type {(place: string) => Child} */
export function hostNews(place) {
  const hasGames = myGames.tables.length > 0;
  // Before a first game is the best time, as there is then nothing to bring along.
  const isTimely = place.startsWith('new/') || (hasGames && ['', 'games'].includes(place));
  const isDue = Date.now() - recall('warnedOfErasing', 0) > REMIND_MS;
  return [
    installation.stored &&
      installation.stored !== BUILD &&
      banner(
        'A new version of Parlour is ready.',
        button('Reload', () => location.reload(), { class: 'primary' }),
      ),
    isAtRisk &&
      isTimely &&
      isDue &&
      banner(ERASED, [
        installButton('primary'),
        hasGames && place !== 'games' && linkButton('Export', 'games'),
        iconButton('close', 'Not now', () => remember('warnedOfErasing', Date.now())),
      ]),
  ];
}

/** @type {() => Child} */
export const hostFooter = () => [offline(), installButton('link')];

/** @type {() => Child} */
export const aboutHost = () => [
  h(
    'p',
    {},
    `This site (build ${BUILD}) runs in your browser, and your games never leave it.`,
    isAtRisk && ` ${ERASED}`,
  ),
  h(
    'p',
    {},
    offline() || 'It is not stored for playing offline yet. That takes a moment, and an address with HTTPS.',
  ),
  h('div', { class: 'row' }, installButton('primary'), linkButton('Export or import your games', 'games')),
];
