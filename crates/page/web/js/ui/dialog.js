// The one modal dialog.

import { h, redraw } from '../lib/dom.js';
import { button, iconButton, problem } from './controls.js';
import { Task } from './task.js';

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

/** @typedef {{title: string, words?: Child, no: string, yes: string, icon?: string}} Question */

/**
 * Asks before doing something that cannot be taken back.
 * @type {(question: Question, act: () => unknown) => void}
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

/** The same, for a request that may fail: the dialog stays until it is done, or to say why not. @type {(question: Question, request: () => Promise<unknown>) => void} */
export function confirmAndWait({ title, words, no, yes, icon }, request) {
  const task = new Task();
  const agree = () => task.run(() => request().then(closeDialog));
  openDialog(title, () => [
    words && h('p', {}, words),
    problem(task.problem),
    h(
      'div',
      { class: 'row fill' },
      button(no, closeDialog),
      button(yes, agree, { class: 'primary', icon, 'aria-busy': task.busy }),
    ),
  ]);
}

export const isDialogOpen = () => Boolean(document.querySelector('dialog[open]'));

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
