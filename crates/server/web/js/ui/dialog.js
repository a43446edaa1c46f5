// The one modal dialog.

import { h, redraw } from '../lib/dom.js';
import { iconButton } from './controls.js';

/** @import { Child } from '../lib/dom.js' */

/** @type {{title: string, draw: () => Child} | undefined} */
let current;

/** @type {(title: string, draw: () => Child) => void} */
export function openDialog(title, draw) {
  current = { title, draw };
  redraw();
}

/** Closing the element, rather than removing it, hands the focus back. */
export const closeDialog = () => document.querySelector('dialog')?.close();

/** @type {() => Child} */
export function drawDialog() {
  if (!current) return null;
  const props = {
    'aria-label': current.title,
    created: (/** @type {HTMLDialogElement} */ dialog) => dialog.showModal(),
    onclose: () => (current = undefined),
    onpointerdown: (/** @type {Event} */ press) => press.target === press.currentTarget && closeDialog(),
  };
  return h(
    'dialog',
    props,
    h('div', { class: 'dialog-head' }, h('h2', {}, current.title), iconButton('close', 'Close', closeDialog)),
    h('div', { class: 'dialog-body stack', tabindex: 0 }, current.draw()),
  );
}
