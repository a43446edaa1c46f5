// Who is playing: names, scores, clocks, and who is connected.

import { classes, h } from '../lib/dom.js';
import { clockFace } from '../time.js';
import { icon } from '../ui/art.js';
import { saidBy } from './courtesy.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Game } from '../games/game.js' */
/** @import { CommonView as View } from '../types.js' */
/** @import { Session } from './session.js' */

const LOW_TIME_MS = 15_000;

/** @type {Record<string, string | undefined>} */
const STAND_INS = { time: 'Out of time', absence: 'Stand-in' };

/** Whether a computer plays on for the person who had this seat. @type {(state: Session['state'], seat: number) => boolean} */
export function hasLeft({ seats }, seat) {
  const occupant = seats[seat - 1];
  return occupant?.kind === 'computer' && Boolean(occupant.left);
}

/** @type {(state: Session['state'], seat: number) => boolean} */
export const isWinner = (state, seat) => Boolean(state.view.winners?.includes(seat)) && !hasLeft(state, seat);

/** What a seat's clock has left now, if it has one. @type {(session: Session, seat: number) => number | undefined} */
export function timeLeft({ state: { clocks }, leftOf }, seat) {
  const stored = clocks?.left_ms[seat - 1] ?? undefined;
  return stored !== undefined && clocks?.running === seat ? leftOf(stored) : stored;
}

/** @type {(session: Session, seat: number) => Child} */
function clock(session, seat) {
  const left = timeLeft(session, seat);
  if (left === undefined) return null;
  const flags = { running: session.state.clocks?.running === seat, low: left < LOW_TIME_MS };
  return h('span', { class: classes('clock', flags), role: 'timer' }, clockFace(left));
}

/** @type {(session: Session, seat: number) => Child} */
function whereabouts({ state, presence, alone, connection: { online } }, seat) {
  const occupant = state.seats[seat - 1];
  if (occupant.kind === 'computer') {
    return h(
      'small',
      {},
      icon('computer'),
      occupant.left ? (STAND_INS[occupant.left] ?? 'Has left') : 'Computer',
    );
  }
  if (occupant.kind === 'open') return h('small', {}, occupant.challenged ? 'Challenged' : 'Open seat');
  if (state.by_link?.includes(seat) && state.you.seats.length) return h('small', {}, icon('link'), 'By link');
  if (alone) return null;
  if (state.you.seats.includes(seat))
    return h('small', { class: classes('presence', { here: online }) }, 'You');
  // A page that is cut off does not know who else is there.
  const here = presence.connected.includes(seat);
  return online && h('small', { class: classes('presence', { here }) }, here ? 'Connected' : 'Away');
}

/** Without a session, there are only names and scores. @type {(game: Game, view: View, names: string[], session?: Session) => Child} */
export function players(game, view, names, session) {
  const cards = names.map((name, index) => {
    const seat = index + 1;
    const active =
      session &&
      session.state.status !== 'waiting' &&
      !session.state.called_off &&
      (session.state.entering ?? view.to_move) === seat;
    const winner = view.winners?.includes(seat) && !(session && hasLeft(session.state, seat));
    const said = session && saidBy(session.state, seat);
    return h(
      'li',
      { class: classes('player', { active, winner }) },
      game.emblem(seat),
      h('span', { class: 'who' }, h('b', {}, name), session && whereabouts(session, seat)),
      h('span', { class: 'standing' }, game.standing(view, seat), session && clock(session, seat)),
      said && h('small', { class: 'said', key: said }, said),
    );
  });
  return h('ul', { class: classes('players', { compact: !session }), 'aria-label': 'Players' }, cards);
}
