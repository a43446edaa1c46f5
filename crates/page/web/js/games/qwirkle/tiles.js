// Qwirkle's notation, and how tiles and cells are drawn.

import { h } from '../../lib/dom.js';
import { range } from '../../lib/words.js';
import { picture, piece } from '../../ui/art.js';
import { asSeen, isBoxed } from './boxed.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Point } from '../../lib/pointer.js' */
/** @typedef {import('../../types.js').QwirkleCell} Cell */
/** @typedef {import('../../types.js').QwirkleRules} Grid */
/** @typedef {import('../../types.js').QwirklePlacement} Placement */

export const COLOURS = ['red', 'yellow', 'green', 'cyan', 'magenta', 'blue'];
export const SHAPES = ['triangle', 'diamond', 'square', 'circle', 'star', 'spiral'];

/** The distance between the centres of neighbouring cells. */
export const PITCH = 100;

/** @type {(grid: Grid, cell: Cell) => Point} */
export const centre = (grid, [q, r]) =>
  grid === 'hex' ? { x: (q + r / 2) * PITCH, y: r * PITCH * 0.866 } : { x: q * PITCH, y: r * PITCH };

/** @type {(radius: number) => Cell[]} */
export function hexagon(radius) {
  const steps = range(2 * radius + 1).map((step) => step - radius);
  const square = steps.flatMap((r) => steps.map((q) => /** @type {Cell} */ ([q, r])));
  return square.filter(([q, r]) => Math.abs(q + r) <= radius);
}

/** The tile that an action places, if it places one. @type {(action: string) => (Placement & {wild: boolean}) | undefined} */
export function placementOf(action) {
  const [, wild, tile, q, r] = /^(wild:)?([a-z]+-[a-z]+)@(-?\d+),(-?\d+)$/.exec(action) ?? [];
  if (!tile || tile.endsWith('-cell')) return undefined;
  return { tile, cell: [Number(q), Number(r)], wild: Boolean(wild) };
}

/** The tiles that an action swaps; `?` for a hidden one. @type {(action: string) => string[]} */
export const swappedBy = (action) => (action.startsWith('swap:') ? action.slice(5).split('+') : []);

/** @type {(tiles: string[]) => string[]} */
export const byShape = (tiles) => SHAPES.flatMap((shape) => tiles.filter((tile) => tile.endsWith(shape)));

/** @type {(tile: string) => string} */
export const spoken = (tile) => asSeen(tile.replace('-', ' '));

/** The colour's initial shows only with the colour-blind palette. @type {(grid: Grid, tile: string) => Child} */
export function tileFace(grid, tile) {
  const [colour, shape] = asSeen(tile, grid).split('-');
  return h(
    'g',
    { class: `tile ${colour} ${shape}` },
    piece(`${grid}-tile`),
    piece(shape === 'star' && isBoxed(grid) ? 'eight-pointed-star' : shape),
    h('text', { class: 'initial', 'aria-hidden': true }, colour[0].toUpperCase()),
  );
}

/** @type {(grid: Grid, tile: string) => Child} */
export const tilePicture = (grid, tile) => picture('tile-picture', tileFace(grid, tile));
