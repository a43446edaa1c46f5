// The move list.

import { h } from '../lib/dom.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Game } from '../games/game.js' */

/** @typedef {{seat: number, number: number, actions: string[], from: number, to: number}} Turn `from` and `to` count events. */

/** @type {(events: import('./session.js').Played[]) => Turn[]} */
export function turnsOf(events) {
  /** @type {Turn[]} */
  const turns = [];
  events.forEach(({ text, owner }, ply) => {
    if (!owner) return;
    if (turns.at(-1)?.seat !== owner)
      turns.push({ seat: owner, number: turns.length + 1, actions: [], from: ply, to: ply });
    const turn = turns[turns.length - 1];
    turn.actions.push(text);
    turn.to = ply + 1;
  });
  return turns;
}

/**
 * What a turn added to its player's score, and whether the next turn took it away again.
 * @type {(turn: Turn, next: Turn | undefined, events: import('./session.js').Played[]) => {points: number, isUndone: boolean}}
 */
export function pointsOf({ seat, from, to }, next, events) {
  const [before, after, later] = [from, to, next?.to ?? to].map(
    (ply) => events.findLast(({ scores }, index) => index < ply && scores)?.scores?.[seat - 1] ?? 0,
  );
  return { points: after - before, isUndone: later < after };
}

/** @type {(...turn: Parameters<typeof pointsOf>) => Child} */
export function gain(turn, next, events) {
  const { points, isUndone } = pointsOf(turn, next, events);
  return points > 0 && h(isUndone ? 's' : 'b', { class: 'gain' }, `+${points}`);
}

/** Scrolls the list, and never the page. @type {(marker: HTMLElement) => void} */
function keepInSight(marker) {
  const [row, list] = [marker.closest('li'), marker.closest('ol')];
  if (row && list) list.scrollTop = row.offsetTop - (list.clientHeight - row.clientHeight) / 2;
}

/**
 * @template {Turn} T
 * @param {{game: Game, names: string[], turns: T[], current: T | undefined, choose: (turn: T) => unknown,
 *   note?: (turn: T, next: T | undefined) => Child}} list
 */
export function moveList({ game, names, turns, current, choose, note }) {
  if (!turns.length) return h('p', { class: 'no-moves' }, 'The moves will be listed here.');
  const rows = turns.map((turn, index) =>
    h(
      'li',
      { key: turn.number },
      h(
        'button',
        {
          type: 'button',
          tabindex: turn === (current ?? turns[0]) ? 0 : -1,
          'aria-current': turn === current,
          onclick: () => choose(turn),
        },
        h('span', { class: 'number' }, turn.number),
        game.emblem(turn.seat),
        h('span', { class: 'unseen' }, names[turn.seat - 1]),
        h('span', { class: 'notation' }, game.notate(turn.actions)),
        note?.(turn, turns[index + 1]),
        turn === current && h('span', { class: 'unseen', key: turn.to, created: keepInSight }),
      ),
    ),
  );
  return h('ol', { class: 'moves', 'aria-label': 'Moves' }, rows);
}
