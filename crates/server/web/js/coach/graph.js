// Winning chances over a game. With two players, each has the area on their side of the line.

import { h } from '../lib/dom.js';
import { pointIn } from '../lib/pointer.js';
import { clamp } from '../lib/words.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Review } from './fetch-review.js' */

const [WIDTH, HEIGHT] = [340, 96];
const FLAGGED = ['inaccuracy', 'mistake', 'blunder'];

/**
 * @param {Review} review
 * @param {number} seat Whose chances are drawn.
 * @param {number} current The turn that is on the board; -1 before the first.
 * @param {(turn: number) => unknown} choose
 * @returns {Child}
 */
export function graph({ start, turns, seats, exact }, seat, current, choose) {
  const step = WIDTH / Math.max(1, turns.length);
  const points = [start, ...turns.map(({ chances }) => chances)].map((chances, index) => ({
    x: index * step,
    y: HEIGHT * (1 - chances[seat - 1] / 100),
  }));
  const line = `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;
  /** @type {(click: MouseEvent) => unknown} */
  const onclick = (click) =>
    choose(clamp(Math.round(pointIn(click.currentTarget, click).x / step) - 1, -1, turns.length - 1));
  const caption = `${seats[seat - 1].name}: winning chances (${exact ? 'exact' : 'estimate'})`;
  const now = Math.round((turns[current]?.chances ?? start)[seat - 1]);
  return h(
    'figure',
    { class: 'graph' },
    h('figcaption', {}, caption, h('b', {}, `${now}%`)),
    h(
      'svg',
      {
        viewBox: `-6 -6 ${WIDTH + 12} ${HEIGHT + 12}`,
        role: 'img',
        'aria-label': `${caption}, turn by turn`,
        onclick,
      },
      h('rect', { class: 'above', width: WIDTH, height: HEIGHT, rx: 3 }),
      h('path', { class: 'below', d: `${line}V${HEIGHT}H0z` }),
      h('path', { class: 'even', d: `M0 ${HEIGHT * (1 - 1 / seats.length)}H${WIDTH}` }),
      h('path', { class: 'chances', d: line }),
      h('path', { class: 'cursor', d: `M${points[current + 1].x} -4V${HEIGHT + 4}` }),
      turns.map(({ mark }, index) => {
        const { x, y } = points[index + 1];
        return FLAGGED.includes(mark ?? '') && h('circle', { class: `dot ${mark}`, cx: x, cy: y, r: 4.5 });
      }),
    ),
  );
}
