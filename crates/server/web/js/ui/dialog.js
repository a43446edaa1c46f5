// The one modal dialog.

import { h, redraw } from '../lib/dom.js';
import { button, iconButton } from './controls.js';

/** @import { Child } from '../lib/dom.js' */

/** @type {{title: string, draw: () => Child, key: number} | undefined} */
let current;
let opened = 0;
/** A drag that begins inside the dialog, as when text is selected, does not close it. */
let pressedOutside = false;

/** @type {(title: string, draw: () => Child) => void} */
export function openDialog(title, draw) {
  current = { title, draw, key: ++opened };
  redraw();
}

/**
 * Asks before doing something that cannot be taken back.
 * @type {(question: {title: string, words?: Child, no: string, yes: string, icon?: string}, act: () => unknown) => void}
 */
export function confirmFirst({ title, words, no, yes, icon }, act) {
  const agree = () => {
    closeDialog();
    return act();
  };
  openDialog(title, () => [
    words && h('p', {}, words),
    h('div', { class: 'row fill' }, button(no, closeDialog), button(yes, agree, { class: 'primary', icon })),
  ]);
}

/** Closing the element, rather than removing it, hands the focus back. */
export const closeDialog = () => document.querySelector('dialog')?.close();

/** @type {() => Child} */
export function drawDialog() {
  if (!current) return null;
  const { key } = current;
  const props = {
    key,
    'aria-label': current.title,
    created: (/** @type {HTMLDialogElement} */ dialog) => dialog.showModal(),
    onclose: () => current?.key === key && (current = undefined),
    onpointerdown: (/** @type {Event} */ press) => (pressedOutside = press.target === press.currentTarget),
    // Closing any sooner would let the click through to whatever is behind.
    onclick: (/** @type {Event} */ click) =>
      pressedOutside && click.target === click.currentTarget && closeDialog(),
  };
  return h(
    'dialog',
    props,
    h('div', { class: 'dialog-head' }, h('h2', {}, current.title), iconButton('close', 'Close', closeDialog)),
    h('div', { class: 'dialog-body stack', tabindex: 0 }, current.draw()),
  );
}
