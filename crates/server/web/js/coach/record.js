// The player's record against each level of each game.

import { h } from '../lib/dom.js';
import { capitalised } from '../lib/words.js';

/** @typedef {{game: string, level: string, wins: number, draws: number, losses: number, strength: number | null}} Standing */

/** @type {(standings: Standing[], listings: import('../api.js').Listing[]) => import('../lib/dom.js').Child} */
export function recordTable(standings, listings) {
  if (!standings.length) return null;
  const head = h(
    'tr',
    {},
    ['Game', 'Level', 'Won', 'Drawn', 'Lost'].map((label) => h('th', {}, label)),
  );
  const rows = standings.map(({ game, level, wins, draws, losses, strength }) => {
    const title = listings.find(({ name }) => name === game)?.title ?? game;
    const against = [capitalised(level), strength !== null && h('small', {}, ` now ${strength} of 100`)];
    return h(
      'tr',
      {},
      [title, against, wins, draws, losses].map((cell) => h('td', {}, cell)),
    );
  });
  return h(
    'section',
    { class: 'record card' },
    h('h2', {}, 'Against the computer'),
    h('table', {}, head, rows),
  );
}
