// The end of a game: a cheer for the winner, and a card with the score and what to do next.

import { classes, h } from '../lib/dom.js';
import { range } from '../lib/words.js';
import { reducedMotion } from '../prefs.js';
import { icon } from '../ui/art.js';
import { button } from '../ui/controls.js';
import { showBoard } from '../ui/layout.js';
import { afterGame, seriesScore } from './actions.js';
import { pointsOf, turnsOf } from './moves.js';
import { isWinner } from './players.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Game } from '../games/game.js' */
/** @import { Session } from './session.js' */

const FLAKES = 64;

/** @type {(state: Session['state']) => number[]} */
const winnersOf = (state) => state.view.winners?.filter((seat) => isWinner(state, seat)) ?? [];

/** Nobody who has lost is showered. @type {(session: Session) => Child} */
export function confetti({ state }) {
  const [winners, { seats, left }] = [winnersOf(state), state.you];
  const hasLost = seats.length + left.length > 0 && !winners.some((seat) => seats.includes(seat));
  if (!winners.length || hasLost || reducedMotion()) return null;
  const flakes = range(FLAKES).map((index) => {
    // Multiples of irrational numbers scatter evenly, and are the same at each redraw.
    const [across, late, spin] = [0.618, 0.414, 0.732].map((step) => String((index * step) % 1));
    const style = { '--across': across, '--late': late, '--spin': spin };
    return h('i', { class: `seat-${winners[index % winners.length]}`, style });
  });
  return h('div', { class: 'confetti', 'aria-hidden': true }, flakes);
}

/** @type {(session: Session, game: Game) => Child} */
function finalScore({ state, names }, game) {
  const { scores } = state.view;
  const winners = winnersOf(state);
  const seats = names.map((name, index) => {
    const winner = winners.includes(index + 1);
    return h(
      'li',
      { class: classes('', { winner }) },
      h('span', { class: 'portrait' }, game.emblem(index + 1), winner && icon('crown')),
      h('span', { class: 'name' }, name, winner && h('span', { class: 'unseen' }, ', winner')),
      scores.some(Boolean) && h('b', {}, scores[index]),
    );
  });
  return h('ul', { class: 'final-score', 'aria-label': 'Final score' }, seats);
}

/** The turn that scored most, and stood: a lone player's own, if they scored. @type {(session: Session, game: Game, show: (ply: number) => unknown) => Child} */
function bestTurn({ state: { you }, events, names }, game, show) {
  const turns = turnsOf(events);
  const scoring = turns
    .map((turn, index) => ({ ...turn, ...pointsOf(turn, turns[index + 1], events) }))
    .filter(({ points, isUndone }) => points > 0 && !isUndone)
    .sort((a, b) => b.points - a.points);
  const own = scoring.find(({ seat }) => you.seats.length === 1 && you.seats[0] === seat);
  const best = own ?? scoring[0];
  if (!best || !game.praise) return null;
  const whose = own ? 'Your best turn' : `Best turn, by ${names[best.seat - 1]}`;
  const words = h('span', {}, h('small', {}, whose), ' ', game.praise(best.points, best.actions));
  const onclick = () => {
    showBoard();
    return show(best.to);
  };
  return button(words, onclick, { class: 'best-turn', icon: 'star' });
}

/** `show` puts the position after so many events on the board. @type {(session: Session, game: Game, show: (ply: number) => unknown) => Child} */
export const finishCard = (session, game, show) =>
  session.state.status === 'over' &&
  h(
    'section',
    { class: 'finish card', 'aria-label': 'The result' },
    !session.state.called_off && finalScore(session, game),
    afterGame(session),
    !session.state.called_off && bestTurn(session, game, show),
    seriesScore(session),
  );
