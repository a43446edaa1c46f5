// The player's error rate over their reviewed games, beside those of the levels that they met.

import { h } from '../lib/dom.js';
import { capitalised, counted } from '../lib/words.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Trend } from '../types.js' */

const SIZE = { width: 320, height: 110, margin: 8, labels: 74 };
/** The least distance between two labels. */
const LINE = 12;

/** @type {(trend: Trend) => Child} */
function chart(trend) {
  const games = trend.games.map(([, rate]) => ({ rate }));
  const levels = Object.entries(trend.levels).map(([level, rate = 0]) => ({ level, rate }));
  const { width, height, margin, labels } = SIZE;
  const most = Math.max(1, ...[...games, ...levels].map(({ rate }) => rate));
  /** @type {(rate: number) => number} */
  const y = (rate) => height - margin - (rate / most) * (height - 2 * margin);
  const span = width - labels - 2 * margin;
  const points = games.map(({ rate }, index) => [
    margin + span * (games.length > 1 ? index / (games.length - 1) : 0.5),
    y(rate),
  ]);
  let above = Infinity;
  const marks = levels
    .toSorted((a, b) => a.rate - b.rate)
    .map(({ level, rate }) => [
      h('path', { class: 'even', d: `M0 ${y(rate)}H${width - labels}` }),
      h(
        'text',
        { x: width - labels + 4, y: (above = Math.min(y(rate) + 4, above - LINE)) },
        `${capitalised(level)} ${rate.toFixed(1)}`,
      ),
    ]);
  const label = `Error rates, the oldest first: ${games.map(({ rate }) => rate.toFixed(1)).join(', ')}`;
  return h(
    'svg',
    {
      viewBox: `0 ${Math.min(0, above - LINE)} ${width} ${height - Math.min(0, above - LINE)}`,
      role: 'img',
      'aria-label': label,
    },
    marks,
    h('path', { class: 'chances', d: `M${points.join('L')}` }),
    points.map(([cx, cy]) => h('circle', { cx, cy, r: 3 })),
  );
}

/** @type {(trends: Trend[], listings: import('../api.js').Listing[]) => Child} */
export function progressCard(trends, listings) {
  const figures = trends.map((trend) =>
    h(
      'figure',
      { class: 'graph' },
      h(
        'figcaption',
        {},
        h('b', {}, listings.find(({ name }) => name === trend.game)?.title ?? trend.game),
        `${trend.rate.toFixed(1)} over ${counted(trend.games.length, 'game')}`,
      ),
      chart(trend),
      trend.commonest &&
        h('p', {}, 'Work on: ', h('b', {}, trend.commonest[0]), ` (${counted(trend.commonest[1], 'fault')})`),
    ),
  );
  return (
    figures.length > 0 &&
    h(
      'section',
      { class: 'progress card' },
      h('h2', {}, 'Your error rate'),
      h(
        'small',
        {},
        'The chance to win that you gave away for each decision, in the games that you reviewed. Lower is better, and luck does not move it.',
      ),
      figures,
    )
  );
}
