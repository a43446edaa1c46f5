// Which screen an address shows. Each is fetched when it is first needed.

import { leadsToScreen, placeOf } from './lib/address.js';
import { redraw } from './lib/dom.js';
import { promptly } from './lib/patience.js';
import { navigate, whenNavigating } from './navigation.js';
import { closeDialog } from './ui/dialog.js';
import { reasonOf } from './ui/task.js';

/** @import { Screen, Visit } from './navigation.js' */

/** @type {Record<string, () => Promise<{open: (visit: Visit) => Promise<Screen>}>>} */
const SCREENS = {
  '': () => import('./screens/home.js'),
  new: () => import('./screens/setup.js'),
  about: () => import('./screens/about.js'),
  games: () => import('./screens/games.js'),
  devices: () => import('./screens/devices.js'),
  review: () => import('./coach/review.js'),
  analysis: () => import('./coach/analysis.js'),
  score: () => import('./coach/keep-score.js'),
  mistakes: () => import('./coach/mistakes.js'),
  guide: () => import('./coach/guide.js'),
  puzzles: () => import('./coach/puzzles.js'),
  puzzle: () => import('./coach/puzzle.js'),
  shared: () => import('./screens/shared.js'),
  t: () => import('./table/screen.js'),
};

/** @type {{screen?: Screen, failure?: string}} */
export const route = {};

let visit = new AbortController();

export async function showAddress() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, query] = placeOf().split('?');
  const [section, name = ''] = path.split('/');
  closeDialog();
  /** @type {typeof route} */
  const next = { screen: undefined, failure: undefined };
  try {
    if (!Object.hasOwn(SCREENS, section)) throw new Error('There is no such page.');
    const { open } = await promptly(SCREENS[section]()).catch((cause) => {
      throw new Error(
        'Parlour cannot be reached. Check that you are online and that it runs, and reload this page.',
        { cause },
      );
    });
    next.screen = await open({ name, query: new URLSearchParams(query), signal });
  } catch (error) {
    next.failure = reasonOf(error);
  }
  if (signal.aborted) return;
  Object.assign(route, next);
  redraw();
}

whenNavigating(showAddress);

/** Follows a link within Parlour without loading the page again. @type {(click: MouseEvent) => void} */
export function followLink(click) {
  const link = /** @type {Element} */ (click.target).closest('a');
  const plain = !(click.ctrlKey || click.metaKey || click.shiftKey || click.altKey);
  if (!link || !plain || !leadsToScreen(link)) return;
  click.preventDefault();
  void navigate(placeOf(link));
}
