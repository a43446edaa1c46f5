// The picture on each game's box.

import { h } from '../lib/dom.js';
import { range } from '../lib/words.js';
import { piece } from './art.js';

/** @import { Child } from '../lib/dom.js' */

/** @type {(x: number, y: number, scale: number, turn?: number) => string} */
const put = (x, y, scale, turn = 0) => `translate(${x} ${y}) scale(${scale}) rotate(${turn})`;

const chickapig = () => [
  h('circle', { class: 'sun', cx: 338, cy: 46, r: 26 }),
  h('path', { class: 'far-hill', d: 'M-400 90Q-300 140-200 120Q60 50 200 100T600 80T800 100V240H-400z' }),
  h('path', {
    class: 'paling',
    d: `M-400 112H800M-400 130H800${range(24)
      .map((n) => `M${n * 52 - 398} 98v50`)
      .join('')}`,
  }),
  h('path', { class: 'near-hill', d: 'M-400 170Q200 108 800 170V240H-400z' }),
  h('path', { class: 'whoosh', d: 'M20 140h44M6 162h52M26 184h40' }),
  piece('chickapig-2', { class: 'seat-2', transform: put(326, 152, 0.86, -6) }),
  piece('haybale-1', { class: 'seat-1', transform: put(232, 172, 0.8) }),
  h('g', { class: 'lively' }, piece('chickapig-1', { class: 'seat-1', transform: put(132, 150, 1.25, 8) })),
];

/** @type {[column: number, row: number, look: string][]} */
const TILES = [
  [-2, 1, 'red star'], [-1, 1, 'yellow star'], [0, 1, 'green star'], [1, 1, 'cyan star'],
  [-1, 2, 'yellow circle'], [0, 2, 'green spiral'], [-2, 0, 'red diamond'], [-1, 0, 'yellow triangle'],
]; // prettier-ignore

function qwirkle() {
  /** @type {(column: number, row: number) => string} */
  const cell = (column, row) => put(176 + 62 * column + (row % 2 ? 31 : 0), 56 + 54 * row, 0.62);
  /** @type {(transform: string, look: string) => Child} */
  const tile = (transform, look) =>
    h('g', { class: `tile ${look}`, transform }, piece('hex-tile'), piece(look.split(' ')[1]));
  return [
    range(105).map((n) =>
      piece('hex', { class: 'comb', transform: `${cell((n % 21) - 10, Math.floor(n / 21) - 1)} scale(.92)` }),
    ),
    TILES.map(([column, row, look]) => tile(cell(column, row), look)),
    h('g', { class: 'lively' }, tile(put(338, 84, 0.74, 14), 'magenta star')),
  ];
}

function four() {
  const slots = [...('0001000' + '0012100' + '2121220')];
  /** @type {(seat: string, transform: string) => Child} */
  const token = (seat, transform) => piece(`token-${seat}`, { class: `seat-${seat}`, transform });
  return [
    h('rect', { class: 'grid-face', x: 36, y: 74, width: 328, height: 170, rx: 14 }),
    slots.map((seat, n) => {
      const transform = put(65 + 45 * (n % 7), 103 + 45 * Math.floor(n / 7), 0.43);
      return seat === '0' ? h('circle', { class: 'grid-hole', r: 43, transform }) : token(seat, transform);
    }),
    h('g', { class: 'lively' }, token('1', put(245, 40, 0.5, 12))),
  ];
}

/** @type {Record<string, {draw: () => Child, blurb: string} | undefined>} */
const COVERS = {
  chickapig: {
    draw: chickapig,
    blurb: 'Slide your six chickapigs out of the gate, with haybales to stop them.',
  },
  qwirkle: {
    draw: qwirkle,
    blurb: 'Match colours and shapes on hexagons, with power-ups. For two to four.',
  },
  four: { draw: four, blurb: 'Drop your tokens and line up four. A minute to learn.' },
};

/** @type {(name: string) => Child} */
export const cover = (name) =>
  h('svg', { class: `cover ${name}`, viewBox: '0 0 400 220', 'aria-hidden': true }, COVERS[name]?.draw());

/** @type {(name: string) => string | undefined} */
export const blurb = (name) => COVERS[name]?.blurb;
