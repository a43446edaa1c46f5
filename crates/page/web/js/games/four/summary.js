// Four-in-a-Row's rules in short, with pictures.

import { h } from '../../lib/dom.js';
import { clamp, range } from '../../lib/words.js';
import { at, piece } from '../../ui/art.js';
import { SLOT, WAITING_Y, back, face, middle, viewBox, winningRing } from './grid.js';

/** @import { Child } from '../../lib/dom.js' */

/** What holds up each token of the pictured slant. */
const UNDER_THE_LINE = ['', '2', '12', '212', '1221', '21122', '122112', '2112212'];

/** Each column is a string of seats, from the bottom. @type {(columns: string[], height: number, extra: Child) => Child} */
function scene(columns, height, extra) {
  const size = { width: columns.length, height };
  const tokens = columns.map((seats, column) =>
    [...seats].map((seat, level) => token(seat, middle(column), height * SLOT - middle(level))),
  );
  const props = { class: 'illustration four', viewBox: viewBox(size), 'aria-hidden': true };
  return h('svg', props, back(size), tokens, face(size), extra);
}

/** @type {(seat: string, x: number, y: number) => Child} */
const token = (seat, x, y) => h('g', { class: `seat-${seat}`, style: at({ x, y }) }, piece(`token-${seat}`));

/** @type {import('../game.js').Game['summary']} */
export function summary({ connect }) {
  const length = clamp(Number(connect) || 0, 3, UNDER_THE_LINE.length);
  const stairs = UNDER_THE_LINE.slice(0, length).map((seats) => `${seats}1`);
  return [
    {
      words: 'Take turns to drop a token into a column. It falls to the lowest empty slot.',
      picture: scene(['', '2', '12', '', ''], 3, token('1', middle(3), WAITING_Y)),
    },
    {
      words: `Line up ${connect} of yours, across, down or on a slant, before the other player does.`,
      picture: scene(
        [...stairs, '2'],
        length,
        range(length).map((step) => winningRing(step, length - 1 - step, step)),
      ),
    },
  ];
}
