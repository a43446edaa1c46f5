// The review's judgements, of one turn and of each player's whole game.

import { h } from '../lib/dom.js';
import { capitalised, counted } from '../lib/words.js';
import { button } from '../ui/controls.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Game } from '../games/game.js' */
/** @import { Lesson, Review, ReviewedTurn } from '../types.js' */

/** @type {Record<string, string | undefined>} */
const SYMBOLS = { best: '★', inaccuracy: '?!', mistake: '?', blunder: '??' };

/** @type {(points: number) => string} */
const signed = (points) => `${points < -0.5 ? '−' : '+'}${Math.abs(Math.round(points))}`;

/** For the move list. @type {(turn: ReviewedTurn) => Child} */
export const symbol = ({ mark }) =>
  SYMBOLS[mark ?? ''] &&
  h('span', { class: `mark ${mark}`, role: 'img', 'aria-label': mark, title: mark }, SYMBOLS[mark ?? '']);

/** @type {(turn: ReviewedTurn, name: string, isTurningPoint: boolean) => Child} */
export const turnHeading = ({ number, mark, luck, opening, given_away: givenAway }, name, isTurningPoint) =>
  h(
    'div',
    { class: 'row' },
    h('h2', {}, `${number}. ${name}`),
    mark && h('span', { class: `mark ${mark}` }, capitalised(mark)),
    opening && h('span', { class: 'mark' }, 'Random opening'),
    isTurningPoint && h('span', { class: 'mark' }, 'Turning point'),
    Boolean(givenAway) && h('small', {}, `${counted(Number(givenAway), 'point')} given away`),
    luck !== null && Math.abs(luck) >= 1 && h('small', {}, `Luck ${signed(luck)}`),
  );

/** @type {(lessons: Lesson[], names: string[], act: {visit: (turn: number) => unknown, tryAgain: (lesson: Lesson) => unknown}) => Child} */
export function lessonList(lessons, names, { visit, tryAgain }) {
  const items = lessons.map((lesson) =>
    h(
      'li',
      {},
      h('h3', {}, lesson.title),
      h('small', {}, `${names[lesson.seat - 1]}, turn ${lesson.turn + 1}`),
      h('p', {}, lesson.words),
      h(
        'div',
        { class: 'row fill' },
        button('Show me', () => visit(lesson.turn), { icon: 'eye' }),
        button('Try it again', () => tryAgain(lesson), { icon: 'again' }),
      ),
    ),
  );
  return (
    items.length > 0 &&
    h('section', { class: 'lessons card' }, h('h2', {}, 'For next time'), h('ol', {}, items))
  );
}

/** @type {(review: Review, game: Game) => Child} */
export function scorecard({ seats, basis }, game) {
  /** @type {[label: string, value: (seat: Review['seats'][number]) => string | number][]} */
  const rows = [
    ['Best', ({ best }) => best],
    ['Inaccuracies', ({ inaccuracies }) => inaccuracies],
    ['Mistakes', ({ mistakes }) => mistakes],
    ['Blunders', ({ blunders }) => blunders],
  ];
  if (seats.some(({ luck }) => luck !== null)) {
    rows.push(['Chances lost by play', ({ lost }) => Math.round(lost)]);
    rows.push(['Chances from luck', ({ luck }) => (luck === null ? '' : signed(luck))]);
  }
  const heads = seats.map(({ name }, index) => h('th', { scope: 'col' }, game.emblem(index + 1), name));
  return h(
    'div',
    { class: 'scorecard card' },
    h(
      'table',
      {},
      h('tr', {}, h('td'), heads),
      rows.map(([label, value]) =>
        h(
          'tr',
          {},
          h('th', { scope: 'row' }, label),
          seats.map((seat) => h('td', {}, value(seat))),
        ),
      ),
    ),
    h('small', {}, basis),
  );
}

/** How far a review has come, or why it stopped. @type {(progress: {done: number, total: number}, task: import('../ui/task.js').Task, stopping: AbortController) => Child} */
export function judging({ done, total }, { busy, problem }, stopping) {
  const judged = `${done} of ${total} turns are judged`;
  if (!busy)
    return h(
      'p',
      { role: 'alert' },
      stopping.signal.aborted ? 'Stopped.' : problem,
      done > 0 && ` ${judged}.`,
    );
  return h(
    'div',
    { class: 'judging' },
    h('p', {}, done ? `${judged}, from the last one back…` : 'The coach is going through the game…'),
    button('Stop', () => stopping.abort(), { icon: 'stop' }),
    h('progress', { value: done, max: total, 'aria-label': 'Progress of the review' }),
  );
}
