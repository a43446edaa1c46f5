// A table on which a cell is chosen first and its tile second. The cursor then goes on along the line.

import { announce } from '../../announce.js';
import { classes, h } from '../../lib/dom.js';
import { ARROWS, nearest } from '../../lib/pointer.js';
import { at, piece } from '../../ui/art.js';
import { createCamera, zoomButtons } from './camera.js';
import { advice, ground, lines, lit, tiles } from './layers.js';
import { pins } from './pins.js';
import { PITCH, centre, hexagon } from './tiles.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { QwirkleView } from '../../types.js' */
/** @import { Cell } from './tiles.js' */

/** To the right and down first, as a table is read. @type {Cell[]} */
const SQUARE_STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
/** @type {Cell[]} */
const HEX_STEPS = [...SQUARE_STEPS, [1, -1], [-1, 1]];

/** @type {(cell: Cell, step: Cell, count?: number) => Cell} */
const along = ([q, r], step, count = 1) => [q + count * step[0], r + count * step[1]];

/** @type {(a: Cell | undefined, b: Cell | undefined) => boolean} */
export const isSame = (a, b) => `${a}` === `${b}`;

/**
 * The empty cell that goes on from the newest tile, on `cell`: away from the newest tile that touches it, if that
 * is one of the `latest`, and else to the right.
 * @type {(view: QwirkleView, cell: Cell, latest?: number) => Cell | undefined}
 */
export function onward({ board, radius }, cell, latest = board.length) {
  /** @type {(place: Cell) => number} */
  const age = (place) => board.findIndex((laid) => isSame(laid.cell, place));
  /** @type {(step: Cell) => number} */
  const lead = (step) => Math.max(age(along(cell, step, -1)), board.length - latest - 1);
  const steps = (radius ? HEX_STEPS : SQUARE_STEPS).toSorted((a, b) => lead(b) - lead(a));
  let next = along(cell, steps[0]);
  while (age(next) >= 0) next = along(next, steps[0]);
  return !radius || hexagon(radius).some((each) => isSame(each, next)) ? next : undefined;
}

/**
 * @typedef {object} Shown
 * @property {QwirkleView} view
 * @property {Cell | undefined} cursor
 * @property {(cell: Cell) => unknown} tap
 * @property {Cell[]} [open] The cells to light.
 * @property {string} [held] The tile that waits for its cell.
 * @property {string[]} [marks]
 * @property {string} [words]
 */

export function createCursorTable() {
  const camera = createCamera();
  /** @type {Shown} */
  let shown;

  /** @type {(cell: Cell) => import('../../lib/pointer.js').Point} */
  const place = (cell) => centre(shown.view.rules, cell);

  /** @type {(event: MouseEvent) => void} */
  function tapAt(event) {
    const point = camera.pointAt(event);
    if (!point) return;
    const { view, open = [], tap } = shown;
    /** @type {Cell | undefined} */
    const under = view.radius
      ? nearest(hexagon(view.radius), place, point, 0.7 * PITCH)
      : [Math.round(point.x / PITCH) + 0, Math.round(point.y / PITCH) + 0];
    const isOnTile = view.board.some(({ cell }) => isSame(cell, under));
    const cell = isOnTile ? under : (nearest(open, place, point, 0.9 * PITCH) ?? under);
    if (cell) tap(cell);
    camera.closeIn(event);
  }

  return {
    /** @type {(next: Shown) => Child} */
    draw(next) {
      const { view, cursor, open = [], held, marks = [] } = next;
      const hasMoved = !isSame(cursor, shown?.cursor);
      if (view.to_move !== shown?.view.to_move) camera.follow();
      shown = next;
      if (cursor && hasMoved) camera.reveal(place(cursor));
      const transform = camera.frame(
        [...view.board, ...view.power_ups, ...(cursor && !open.length ? [{ cell: cursor }] : [])].map(
          ({ cell }) => place(cell),
        ),
        view.radius ? hexagon(view.radius).map(place) : [],
      );
      const { bands, points } = lines(view);
      const props = {
        class: 'qwirkle board holding',
        role: 'application',
        'aria-label': 'Qwirkle board. The arrow keys choose a cell.',
        tabindex: 0,
        onwheel: camera.wheel,
        onpointerdown: (/** @type {PointerEvent} */ press) => camera.press(press, () => tapAt(press)),
      };
      const targets = open.map((cell) => ({ cell, wild: false }));
      const world = h(
        'g',
        { class: classes('world', { steered: camera.isMoving() }), style: { transform } },
        [ground(view), bands, lit(view, targets, undefined, held), tiles(view), points, advice(view, marks)],
        pins(view, next.words),
        cursor &&
          h('g', { class: 'cursor', style: at(place(cursor)) }, piece(view.rules, { class: 'outline' })),
      );
      return h(
        'div',
        { key: 'cursor', class: 'viewport', created: camera.attach },
        h('svg', props, camera.isReady() && world),
        zoomButtons(camera),
      );
    },

    /** The cell that an arrow key leads to, if the key is one. @type {(key: string) => Cell | undefined} */
    cellAfter(key) {
      const arrow = ARROWS[key];
      const cell = arrow && along(shown.cursor ?? [0, 0], [arrow.x, arrow.y]);
      if (cell) announce(`Cell ${cell}`);
      return cell;
    },
  };
}
