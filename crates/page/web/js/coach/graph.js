// Winning chances over a game. With two players, each has the area on their side of the line.

import { h } from '../lib/dom.js';
import { pointIn } from '../lib/pointer.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { ReviewedTurn } from '../types.js' */

const [WIDTH, HEIGHT] = [340, 96];
const FLAGGED = ['inaccuracy', 'mistake', 'blunder'];

/**
 * @param {object} chart
 * @param {ReviewedTurn[]} chart.turns The last turns of the game, or all of them.
 * @param {number} chart.seat Whose chances are drawn.
 * @param {string[]} chart.names
 * @param {boolean} [chart.exact] Not known until the review is done.
 * @param {number} [chart.current] The number of the turn that is on the board.
 * @param {(number: number) => unknown} chart.choose
 * @returns {Child}
 */
export function graph({ turns, seat, names, exact, current, choose }) {
  const [first, last] = [turns[0], turns[turns.length - 1]];
  const step = WIDTH / last.number;
  const known = [{ number: first.number - 1, chances: first.before, mark: null }, ...turns];
  const points = known.map(({ number, chances, mark }) => ({
    x: number * step,
    y: HEIGHT * (1 - chances[seat - 1] / 100),
    mark,
  }));
  const line = `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;
  /** @type {(click: MouseEvent) => unknown} */
  const onclick = (click) => choose(Math.round(pointIn(click.currentTarget, click).x / step));
  const basis = exact === undefined ? '' : ` (${exact ? 'exact' : 'estimate'})`;
  const caption = `${names[seat - 1]}: winning chances${basis}`;
  const now = known.find(({ number }) => number === current) ?? last;
  return h(
    'figure',
    { class: 'graph' },
    h('figcaption', {}, caption, h('b', {}, `${Math.round(now.chances[seat - 1])}%`)),
    h(
      'svg',
      {
        viewBox: `-6 -6 ${WIDTH + 12} ${HEIGHT + 12}`,
        role: 'img',
        'aria-label': `${caption}, turn by turn`,
        onclick,
      },
      h('rect', { class: 'above', width: WIDTH, height: HEIGHT, rx: 3 }),
      h('path', { class: 'below', d: `${line}V${HEIGHT}H${points[0].x}z` }),
      h('path', { class: 'even', d: `M0 ${HEIGHT * (1 - 1 / names.length)}H${WIDTH}` }),
      h('path', { class: 'chances', d: line }),
      h('path', { class: 'cursor', d: `M${now.number * step} -4V${HEIGHT + 4}` }),
      points.map(
        ({ x, y, mark }) =>
          FLAGGED.includes(mark ?? '') && h('circle', { class: `dot ${mark}`, cx: x, cy: y, r: 4.5 }),
      ),
    ),
  );
}
