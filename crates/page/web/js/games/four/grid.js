// The upright board: its measures, and the parts that never move.

import { h } from '../../lib/dom.js';
import { range } from '../../lib/words.js';

/** @import { Child } from '../../lib/dom.js' */
/** @typedef {{width: number, height: number}} Size */

export const SLOT = 100;
/** The height at which the next token waits. */
export const WAITING_Y = -72;
const HOLE = 40;
const RIM = 16;

/** The middle of a column, or of a row from the top, counted from 0. @type {(index: number) => number} */
export const middle = (index) => (index + 0.5) * SLOT;

/** @type {(size: Size) => string} */
export const viewBox = ({ width, height }) => `-34 -124 ${width * SLOT + 68} ${height * SLOT + 196}`;

/** @type {(size: Size, shape: (x: number, y: number) => string) => string} */
const everyHole = ({ width, height }, shape) =>
  range(width * height)
    .map((slot) => shape(middle(slot % width) - HOLE, middle(Math.floor(slot / width))))
    .join('');

/** What is seen through an empty hole. @type {(size: Size) => Child} */
export const back = ({ width, height }) =>
  h('rect', { class: 'grid-back', width: width * SLOT, height: height * SLOT });

/** The face, which tokens fall behind, and the stand. @type {(size: Size) => Child} */
export function face(size) {
  const [wide, tall] = [size.width * SLOT, size.height * SLOT];
  const outline = `M${-RIM} ${tall + RIM}V8q0-22 22-22H${wide - 6}q22 0 22 22V${tall + RIM}z`;
  /** @type {(rise: number, sweep: number, way: number) => string} */
  const arc = (rise, sweep, way) => `a${HOLE} ${rise} 0 0 ${sweep} ${way * 2 * HOLE} 0`;
  /** @type {(name: string, there: string, backAgain: string, around?: string) => Child} */
  const holes = (name, there, backAgain, around = '') =>
    h('path', { class: name, d: around + everyHole(size, (x, y) => `M${x} ${y}${there}${backAgain}z`) });
  const stand = { x: -32, y: tall + 10, width: wide + 64, height: 52, rx: 14 };
  return h(
    'g',
    { class: 'upright', 'aria-hidden': true },
    holes('grid-face', arc(HOLE, 1, 1), arc(HOLE, 1, -1), outline),
    holes('grid-shade', arc(HOLE, 1, 1), arc(HOLE - 6, 0, -1)),
    holes('grid-glint', arc(HOLE + 3, 0, 1), arc(HOLE, 1, -1)),
    h('path', { class: 'grid-edge', d: `M-9 ${tall}V9q0-16 16-16H${wide - 7}` }),
    h('rect', { class: 'grid-face', ...stand }),
    h('rect', { class: 'grid-stand', ...stand }),
    range(size.width).map((column) => h('text', { x: middle(column), y: tall + 37 }, column + 1)),
  );
}

/** Light inside dark, so that it shows on a board of any colour. @type {(column: number, row: number, index: number) => Child} */
export function winningRing(column, row, index) {
  const ring = h('circle', { cx: middle(column), cy: middle(row), r: 43 });
  return h('g', { class: 'winning', style: { '--index': index } }, ring, ring);
}
