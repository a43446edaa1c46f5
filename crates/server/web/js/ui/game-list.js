// A list of the player's games.

import { hrefOf } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { cover } from './covers.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Listing } from '../api.js' */

/**
 * @typedef {{id: string, game: string, players: {name: string}[], yours: number[], scores: number[],
 *   winners: number[] | null, updated_ms: number}} PastGame
 */

/** @type {(past: PastGame) => [text: string, tone: string]} */
function outcome({ winners, yours, players }) {
  if (!winners) return ['Continue', 'open'];
  if (!winners.length) return ['Draw', 'draw'];
  if (yours.length === 1) return winners.includes(yours[0]) ? ['Won', 'win'] : ['Lost', 'loss'];
  return [winners.length > 1 ? 'Shared win' : `${players[winners[0] - 1].name} won`, 'draw'];
}

/** @type {(games: PastGame[], listings: Listing[]) => Child} */
export function gameList(games, listings) {
  const rows = games.map((past) => {
    const title = listings.find(({ name }) => name === past.game)?.title ?? past.game;
    const when = new Date(past.updated_ms).toLocaleString(undefined, {
      month: 'short',
      day: 'numeric',
      hour: 'numeric',
      minute: '2-digit',
    });
    const [text, tone] = outcome(past);
    const players = past.players.map(({ name }) => name || 'an open seat').join(' v ');
    const about = h('span', { class: 'about' }, h('b', {}, players), h('small', {}, `${title} · ${when}`));
    const link = h(
      'a',
      { href: hrefOf(`t/${past.id}`) },
      cover(past.game),
      about,
      h('span', { class: `badge ${tone}` }, text),
    );
    return h('li', { key: past.id }, link);
  });
  return h('ul', { class: 'game-list card' }, rows);
}
