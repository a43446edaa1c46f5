// The game under review, and what the server is asked about it.

import { get, listingOf, post, request } from '../api.js';
import { playFrom } from '../games/position.js';
import { navigate } from '../navigation.js';
import { analysisAddress, startIn } from './address.js';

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
const SIDES = ['First player', 'Second player', 'Third player', 'Fourth player'];

/** What the sides of a game without players are called. @type {(view: View) => string[]} */
export const sidesOf = ({ scores }) => scores.map((_, index) => SIDES[index] ?? `Player ${index + 1}`);

/** The player takes the seat to move. @type {(view: View) => object[]} */
export const seatsAgainstComputer = ({ scores, to_move: mover }) =>
  scores.map((_, index) => (index + 1 === mover ? { kind: 'here' } : STAND_IN));

/** @type {(id: string, signal: AbortSignal) => Promise<ReviewedGame>} */
export async function tableToReview(id, signal) {
  /** @type {TableState} */
  const { game, options, seats, you, view, status, real_table: real } = await get(`tables/${id}`, signal);
  return {
    game,
    options,
    view,
    names: seats.map(({ name }) => name),
    side: real?.own_seat ?? you.seats[0] ?? 1,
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
  const listing = await listingOf(game);
  const start = await startIn(listing, query);
  const { view } = await playFrom(start, query.get('moves') ?? '', signal);
  /** @type {(ply: number, then?: string[]) => string} */
  const movesTo = (ply, then = []) => [...view.history.slice(0, ply), ...then].join(' ');
  const body = JSON.stringify({ ...start, moves: movesTo(Infinity) });
  /** @type {(ply: number, then?: string[]) => Promise<View>} */
  const viewAt = async (ply, then) => (await playFrom(start, movesTo(ply, then), signal)).view;
  return {
    game,
    options: start.options,
    view,
    names: sidesOf(view),
    side: view.seat && listing.traits.hides_things ? view.seat : 1,
    place: await analysisAddress(listing, start, view.history),
    review: (stop) => request('review', { method: 'POST', body, signal: stop }),
    viewAt,
    async tryAgain(ply) {
      const there = await viewAt(ply);
      const from = start.position ? { position: there } : { from: movesTo(ply) };
      /** @type {Created} */
      const table = await post('tables', { ...start, ...from, seats: seatsAgainstComputer(there) }, signal);
      await navigate(`t/${table.id}`);
    },
  };
}
