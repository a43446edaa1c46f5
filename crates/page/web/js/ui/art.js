// Pictures from the two sheets in /art.

import { asset } from '../lib/address.js';
import { h } from '../lib/dom.js';

/** @import { Props, Tree } from '../lib/dom.js' */

const RETRY_MS = 2000;

/**
 * Copies a sheet into the document. WebKit would otherwise ask the server again for each new use of it, and show
 * nothing until the answer came.
 * @type {(sheet: string) => Promise<void>}
 */
async function adopt(sheet) {
  const text = await fetch(asset(`art/${sheet}.svg`))
    .then((answer) => (answer.ok ? answer.text() : undefined))
    .catch(() => undefined);
  if (!text) return void setTimeout(adopt, RETRY_MS, sheet);
  const { documentElement: svg } = new DOMParser().parseFromString(text, 'image/svg+xml');
  // The two sheets share some names.
  if (sheet === 'icons') for (const each of svg.querySelectorAll('[id]')) each.id = `icon-${each.id}`;
  svg.setAttribute('class', 'unseen');
  svg.setAttribute('aria-hidden', 'true');
  document.body.prepend(svg);
}

void adopt('pieces');
void adopt('icons');

/** A piece inside a drawing: about 100 units wide, centred on 0,0. @type {(name: string, props?: Props) => Tree} */
export const piece = (name, props) => h('use', { href: `#${name}`, ...props });

/** Pieces as a picture of their own. @type {(className: string, ...pieces: import('../lib/dom.js').Child[]) => Tree} */
export const picture = (className, ...pieces) =>
  h('svg', { class: className, viewBox: '-56 -56 112 112', 'aria-hidden': true }, pieces);

/** @type {(name: string) => Tree} */
export const icon = (name) =>
  h('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true }, h('use', { href: `#icon-${name}` }));

/** The style that puts a piece at a point, so that CSS can animate the way there. */
export const at = (/** @type {{x: number, y: number}} */ { x, y }) => ({
  transform: `translate(${x}px, ${y}px)`,
});
