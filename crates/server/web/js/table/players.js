// Who is playing: names, scores, clocks, and who is connected.

import { classes, h } from '../lib/dom.js';
import { icon } from '../ui/art.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Game } from '../games/game.js' */
/** @import { View } from '../games/view.js' */
/** @import { Session } from './session.js' */

const LOW_TIME_MS = 15_000;

/** @type {(session: Session, seat: number) => Child} */
function clock({ state: { clocks }, receivedAt }, seat) {
  const stored = clocks?.left_ms[seat - 1];
  if (typeof stored !== 'number') return null;
  const running = clocks?.running === seat;
  const left = Math.max(0, stored - (running ? performance.now() - receivedAt : 0));
  const seconds = Math.ceil(left / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  return h('span', { class: classes('clock', { running, low: left < LOW_TIME_MS }), role: 'timer' }, text);
}

/** @type {(session: Session, seat: number) => Child} */
function whereabouts({ state, presence, alone }, seat) {
  const { kind } = state.seats[seat - 1];
  if (kind === 'computer') return h('small', {}, icon('computer'), 'Computer');
  if (kind === 'open') return h('small', {}, 'Open seat');
  if (alone) return null;
  if (state.you.seats.includes(seat)) return h('small', { class: 'presence here' }, 'You');
  const here = presence.connected.includes(seat);
  return h('small', { class: classes('presence', { here }) }, here ? 'Connected' : 'Away');
}

/** Without a session, there are only names and scores. @type {(game: Game, view: View, names: string[], session?: Session) => Child} */
export function players(game, view, names, session) {
  const cards = names.map((name, index) => {
    const seat = index + 1;
    const active = session && session.state.status !== 'waiting' && view.to_move === seat;
    return h(
      'li',
      { class: classes('player', { active, winner: view.winners?.includes(seat) }) },
      game.emblem(seat),
      h('span', { class: 'who' }, h('b', {}, name), session && whereabouts(session, seat)),
      h('span', { class: 'standing' }, game.standing(view, seat), session && clock(session, seat)),
    );
  });
  return h('ul', { class: classes('players', { compact: !session }), 'aria-label': 'Players' }, cards);
}
