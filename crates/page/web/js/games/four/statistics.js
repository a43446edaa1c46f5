// Random games by the thousand: who wins them, and how long they last.

import { post } from '../../api.js';
import { h } from '../../lib/dom.js';
import { counted, percent } from '../../lib/words.js';
import { button, problem } from '../../ui/controls.js';
import { openDialog } from '../../ui/dialog.js';
import { Task } from '../../ui/task.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Totals } from '../../types.js' */

const BATCH = 1000;
const CHART = { width: 420, height: 130, ticks: 8 };

/** The running totals for each board. @type {Map<string, Totals>} */
const totals = new Map();

/** @type {(statistics: Totals) => Child} */
function shares({ games, wins, draws }) {
  /** @type {[label: string, count: number, look: string][]} */
  const parts = [
    ['First player', wins[0], 'seat-1'],
    ['Draws', draws, 'drawn'],
    ['Second player', wins[1], 'seat-2'],
  ];
  return [
    h(
      'div',
      { class: 'split' },
      parts.map(([, count, look]) => h('i', { class: look, style: { 'flex-grow': count } })),
    ),
    h(
      'dl',
      { class: 'figures' },
      parts.map(([label, count]) =>
        h(
          'div',
          {},
          h('dt', {}, label),
          h('dd', {}, h('b', {}, percent(count / games, 1)), h('small', {}, counted(count, 'game'))),
        ),
      ),
    ),
  ];
}

/** @type {(statistics: Totals) => Child} */
function lengthChart({ lengths, mean_actions: mean }) {
  const [shortest, longest] = [lengths[0][0], lengths[lengths.length - 1][0]];
  const most = Math.max(...lengths.map(([, games]) => games));
  const step = CHART.width / (longest - shortest + 1);
  const tickEvery = Math.ceil((longest - shortest + 1) / CHART.ticks);
  const bars = lengths.map(([length, games]) => {
    const [x, height] = [(length - shortest) * step, (games / most) * CHART.height];
    const bar = { x: x + 0.1 * step, y: CHART.height - height, width: 0.8 * step, height, rx: 1.5 };
    return [
      h('rect', bar, h('title', {}, `${counted(length, 'move')}: ${counted(games, 'game')}`)),
      (length - shortest) % tickEvery === 0 && h('text', { x: x + step / 2, y: CHART.height + 16 }, length),
    ];
  });
  const label = `Games last from ${shortest} to ${longest} moves, and ${mean.toFixed(1)} on average.`;
  return h(
    'figure',
    { class: 'lengths' },
    h(
      'svg',
      {
        viewBox: `-4 0 ${CHART.width + 8} ${CHART.height + 22}`,
        role: 'img',
        'aria-label': 'Games by length',
      },
      bars,
    ),
    h('figcaption', {}, label),
  );
}

/** @type {(table: {game: string, options: import('../../api.js').Options}) => Promise<void>} */
export function showStatistics({ game, options }) {
  const board = `${options.width} × ${options.height}, ${options.connect} in a row`;
  const playing = new Task();
  const playBatch = () =>
    playing.run(async () => {
      const earlier = totals.get(board) ?? null;
      totals.set(board, await post('simulate', { game, options, games: BATCH, earlier }));
    });
  openDialog('Random games', () => {
    const statistics = totals.get(board);
    return [
      h(
        'p',
        { role: 'status' },
        h('b', {}, counted(statistics?.games ?? 0, 'game')),
        ` on ${board}, with both sides playing at random.`,
      ),
      statistics && [shares(statistics), lengthChart(statistics)],
      problem(playing.problem),
      h(
        'div',
        { class: 'row fill' },
        button('Clear', () => totals.delete(board), { disabled: !statistics }),
        button('Play 1,000 more', playBatch, { class: 'primary', 'aria-busy': playing.busy }),
      ),
    ];
  });
  return playBatch();
}
