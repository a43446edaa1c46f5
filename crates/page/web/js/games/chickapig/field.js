// The field: grass, fences, gates and their poles.

import { h } from '../../lib/dom.js';
import { range } from '../../lib/words.js';
import { at, piece } from '../../ui/art.js';
import { SIDE, SQUARE } from './squares.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Layout } from './squares.js' */

const SIZE = SIDE * SQUARE;
const GATE = { from: SIZE / 2 - SQUARE, to: SIZE / 2 + SQUARE };
/** How far outside the squares the fence runs. */
const VERGE = 20;

export const VIEW_BOX = `-44 -84 ${SIZE + 88} ${SIZE + 168}`;

const MOWN = range(SIDE * SIDE)
  .map((index) => [index % SIDE, Math.floor(index / SIDE)])
  .filter(([x, y]) => (x + y) % 2)
  .map(([x, y]) => `M${x * SQUARE} ${y * SQUARE}h${SQUARE}v${SQUARE}h${-SQUARE}z`)
  .join('');

const TUFTS = range(26)
  .map(
    (index) =>
      `M${((index * 547) % 1300) + 40} ${((index * index * 131) % 1150) + 130}l-7-13m13 13v-18m6 18l7-13`,
  )
  .join('');

const [NEAR, FAR] = [-VERGE, SIZE + VERGE];
const RAILS = `M${GATE.from} ${NEAR}H${NEAR}V${FAR}H${GATE.from}M${GATE.to} ${NEAR}H${FAR}V${FAR}H${GATE.to}`;

const POSTS = range(SIDE + 1)
  .map((index) => (index === 0 ? NEAR : index === SIDE ? FAR : index * SQUARE))
  .flatMap((along) => {
    const inGate = along >= GATE.from && along <= GATE.to;
    return [NEAR, FAR].map((edge) => `M${edge} ${along}h0${inGate ? '' : `M${along} ${edge}h0`}`);
  })
  .join('');

/** @type {(view: {pieces: {goals: string[]}[]}, layout: Layout) => Child} */
export function field(view, layout) {
  return h(
    'g',
    { class: 'pasture', 'aria-hidden': true },
    h('rect', { class: 'meadow', x: -44, y: -84, width: SIZE + 88, height: SIZE + 168, rx: 30 }),
    h('rect', { class: 'grass', width: SIZE, height: SIZE }),
    h('path', { class: 'mown', d: MOWN }),
    h('path', { class: 'tufts', d: TUFTS }),
    ['rail-edge', 'rail'].map((part) => h('path', { class: part, d: RAILS })),
    ['post-edge', 'post'].map((part) => h('path', { class: part, d: POSTS })),
    view.pieces.map(({ goals }, index) => gate(index + 1, layout.centre(goals[0]).y < SIZE / 2)),
    coordinates(layout),
  );
}

/** @type {(seat: number, atTop: boolean) => Child} */
function gate(seat, atTop) {
  const turn = atTop ? undefined : `rotate(180 ${SIZE / 2} ${SIZE / 2})`;
  const y = atTop ? NEAR : FAR + 36;
  return h(
    'g',
    { class: `gate seat-${seat}` },
    h(
      'g',
      { transform: turn },
      h('path', { class: 'lane', d: `M${GATE.from} 0v-84H${GATE.to}V0z` }),
      h('rect', { class: 'goal', x: GATE.from, width: 2 * SQUARE, height: SQUARE }),
      h('path', { class: 'chevrons', d: `M${GATE.from + 28} 62l22-24 22 24m56 0l22-24 22 24` }),
    ),
    h('g', { style: at({ x: GATE.from, y }) }, piece('pole', { transform: 'scale(-1 1)' })),
    h('g', { style: at({ x: GATE.to, y }) }, piece('pole')),
  );
}

/** @type {(layout: Layout) => Child} */
const coordinates = ({ squareAt }) =>
  range(SIDE).map((index) => {
    const along = index * SQUARE;
    const square = squareAt({ x: along, y: along });
    return [
      h('text', { class: 'file', x: along + 50, y: SIZE + 70 }, square[0]),
      h('text', { class: 'rank', x: 5, y: along + 26 }, square.slice(1)),
    ];
  });
