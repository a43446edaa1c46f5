// The game under review, and what the server is asked about it.

import { get, listingOf, post, request } from '../api.js';
import { navigate } from '../navigation.js';
import { viewAfter } from '../games/position.js';
import { analysisAddress, optionsIn } from './address.js';

/** @import { Options } from '../api.js' */
/** @import { CommonView as View, Created, PastPosition, TableState } from '../types.js' */

/**
 * @typedef {object} ReviewedGame
 * @property {string} game
 * @property {Options} options
 * @property {string[]} names
 * @property {number} side The reviewer's seat.
 * @property {View} view The last position.
 * @property {string} place Where the game came from.
 * @property {(signal: AbortSignal) => Promise<Response>} review
 * @property {(ply: number, then: string[], seat: number) => Promise<View>} viewAt After `ply` events and some other actions.
 * @property {(ply: number) => Promise<void>} tryAgain Opens a game against the computer from there.
 */

const STAND_IN = { kind: 'computer', opponent: 'hard' };

/** What the two sides of a game without players are called. */
export const SIDES = ['First player', 'Second player'];

/** @type {(id: string, signal: AbortSignal) => Promise<ReviewedGame>} */
export async function tableToReview(id, signal) {
  /** @type {TableState} */
  const { game, options, seats, you, view, status } = await get(`tables/${id}`, signal);
  return {
    game,
    options,
    view,
    names: seats.map(({ name }) => name),
    side: you.seats[0] ?? 1,
    place: `t/${id}`,
    review: (stop) => request(`tables/${id}/review`, { signal: stop }),
    async viewAt(ply, then, seat) {
      const query = new URLSearchParams({ then: then.join(' ') });
      if (status === 'over') query.set('seat', String(seat));
      /** @type {PastPosition} */
      const position = await get(`tables/${id}/positions/${ply}?${query}`, signal);
      return position.view;
    },
    async tryAgain(ply) {
      /** @type {Created} */
      const table = await post(`tables/${id}/retry`, { ply }, signal);
      await navigate(`t/${table.id}`);
    },
  };
}

/** Moves from the analysis board. Nothing is stored until they are tried again. @type {(game: string, query: URLSearchParams, signal: AbortSignal) => Promise<ReviewedGame>} */
export async function movesToReview(game, query, signal) {
  const options = optionsIn(await listingOf(game), query);
  const view = await viewAfter(game, options, query.get('moves') ?? '', signal);
  /** @type {(ply: number, then?: string[]) => string} */
  const movesTo = (ply, then = []) => [...view.history.slice(0, ply), ...then].join(' ');
  const body = JSON.stringify({ game, options, moves: movesTo(Infinity) });
  return {
    game,
    options,
    view,
    names: SIDES,
    side: 1,
    place: analysisAddress(options, view.history),
    review: (stop) => request('review', { method: 'POST', body, signal: stop }),
    viewAt: (ply, then) => viewAfter(game, options, movesTo(ply, then), signal),
    async tryAgain(ply) {
      const { to_move: mover } = await viewAfter(game, options, movesTo(ply), signal);
      const seats = SIDES.map((_, index) => (index + 1 === mover ? { kind: 'here' } : STAND_IN));
      /** @type {Created} */
      const table = await post('tables', { game, options, seats, from: movesTo(ply) }, signal);
      await navigate(`t/${table.id}`);
    },
  };
}
