// The player's record against each level of each game.

import { h } from '../lib/dom.js';
import { capitalised } from '../lib/words.js';

/** @import { Standing } from '../types.js' */

/** @type {(standings: Standing[], listings: import('../api.js').Listing[]) => import('../lib/dom.js').Child} */
export function recordTable(standings, listings) {
  if (!standings.length) return null;
  const head = h(
    'tr',
    {},
    ['Game', 'Level', 'Won', 'Drawn', 'Lost', 'Helped'].map((label) => h('th', {}, label)),
  );
  const rows = standings.map(({ game, level, wins, draws, losses, helped, strength }) => {
    const title = listings.find(({ name }) => name === game)?.title ?? game;
    const against = [capitalised(level), strength !== null && h('small', {}, ` now ${strength} of 100`)];
    return h(
      'tr',
      {},
      [title, against, wins, draws, losses, helped].map((cell) => h('td', {}, cell)),
    );
  });
  return h(
    'section',
    { class: 'record card' },
    h('h2', {}, 'Against the computer'),
    h('table', {}, head, rows),
    standings.some(({ helped }) => helped > 0) &&
      h('small', {}, 'A game with a hint, a takeback, a second try or Random play counts only as helped.'),
  );
}
