// Qwirkle's rules in short, with pictures.

import { h } from '../../lib/dom.js';
import { at } from '../../ui/art.js';
import { powerUpFace } from './layers.js';
import { COLOURS, centre, tileFace } from './tiles.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Grid } from './tiles.js' */

/** Rows of tiles and power-ups, with `.` for an empty cell. @type {(grid: Grid, ...rows: string[]) => Child} */
function scene(grid, ...rows) {
  const things = rows.flatMap((row, r) =>
    row.split(' ').flatMap((name, q) => (name === '.' ? [] : { name, ...centre(grid, [q, r]) })),
  );
  const [xs, ys] = [things.map(({ x }) => x), things.map(({ y }) => y)];
  const width = Math.max(400, Math.max(...xs) - Math.min(...xs) + 140);
  const height = 0.62 * width;
  const [x, y] = [xs, ys].map((values) => (Math.min(...values) + Math.max(...values)) / 2);
  return h(
    'svg',
    {
      class: 'illustration qwirkle',
      viewBox: `${x - width / 2} ${y - height / 2} ${width} ${height}`,
      'aria-hidden': true,
    },
    things.map(({ name, ...point }) =>
      name.includes('-')
        ? h('g', { style: at(point) }, tileFace(grid, name))
        : h('g', { style: at(point), class: `power-up ${name}` }, powerUpFace(name)),
    ),
  );
}

/** @type {import('../game.js').Game['summary']} */
export function summary({ rules, scoring, powerups }) {
  const grid = rules === 'classic' ? 'classic' : 'hex';
  const basics = [
    {
      words:
        'Lay tiles in one line, and press Done. A line is all one colour or all one shape, with no tile twice. Stuck? Swap some tiles.',
      picture: scene(grid, `${grid === 'hex' ? '. ' : ''}red-star red-circle red-square`, 'cyan-star'),
    },
    {
      words:
        scoring === 'tiles'
          ? 'You score a point for each tile that you lay.'
          : 'You score a point for every tile in each line that you add to. A full line of six is a Qwirkle, worth 12.',
      picture: scene(grid, COLOURS.map((colour) => `${colour}-star`).join(' ')),
    },
  ];
  const powerUps = [
    {
      words: 'A tile on DOUBLE doubles the points of your whole turn.',
      picture: scene(grid, 'green-circle green-diamond double'),
    },
    {
      words: 'After a tile on WILD, one more may go on any empty cell, matching or not.',
      picture: scene(grid, 'wild . blue-spiral'),
    },
    {
      words: 'A tile on UNDO takes back the turn before yours, with its points.',
      picture: scene(grid, 'yellow-square magenta-square undo'),
    },
  ];
  return grid === 'hex' && Number(powerups) > 0 ? [...basics, ...powerUps] : basics;
}
