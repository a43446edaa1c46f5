// The coach names cells by numbers that the page does not show. Here they become letters, pinned on the table.

import { h } from '../../lib/dom.js';
import { at } from '../../ui/art.js';
import { centre } from './tiles.js';

/** @import { QwirkleView } from '../../types.js' */

const CELL = /-?\d+,-?\d+/g;

/** @type {(words: string) => string[]} */
const cellsIn = (words) => [...new Set(words.match(CELL))];
/** @type {(index: number) => string} */
const letter = (index) => String.fromCharCode('A'.charCodeAt(0) + index);

/** @type {(words: string) => string} */
export const withPins = (words) =>
  words.replace(CELL, (cell) => `cell ${letter(cellsIn(words).indexOf(cell))}`);

/** @type {(view: QwirkleView, words?: string) => import('../../lib/dom.js').Child} */
export const pins = ({ rules }, words = '') =>
  h(
    'g',
    { class: 'pins' },
    cellsIn(words).map((cell, index) => {
      const [q, r] = cell.split(',').map(Number);
      const { x, y } = centre(rules, [q, r]);
      const props = {
        style: at({ x: x - 22, y: y + 22 }),
        role: 'img',
        'aria-label': `Cell ${letter(index)} is ${cell}`,
      };
      return h('g', props, h('circle', { r: 28 }), h('text', {}, letter(index)));
    }),
  );
