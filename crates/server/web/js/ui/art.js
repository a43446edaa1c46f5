// Pictures from the two sheets in /art.

import { asset } from '../lib/address.js';
import { h } from '../lib/dom.js';

/** @import { Props, Tree } from '../lib/dom.js' */

/** A piece inside a drawing: about 100 units wide, centred on 0,0. @type {(name: string, props?: Props) => Tree} */
export const piece = (name, props) => h('use', { href: asset(`art/pieces.svg#${name}`), ...props });

/** Pieces as a picture of their own. @type {(className: string, ...pieces: import('../lib/dom.js').Child[]) => Tree} */
export const picture = (className, ...pieces) =>
  h('svg', { class: className, viewBox: '-56 -56 112 112', 'aria-hidden': true }, pieces);

/** @type {(name: string) => Tree} */
export const icon = (name) =>
  h(
    'svg',
    { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true },
    h('use', { href: asset(`art/icons.svg#${name}`) }),
  );

/** The style that puts a piece at a point, so that CSS can animate the way there. */
export const at = (/** @type {{x: number, y: number}} */ { x, y }) => ({
  transform: `translate(${x}px, ${y}px)`,
});
