// On a shared screen, it hides the tiles until their owner is looking.

import { h, redraw } from '../../lib/dom.js';
import { button } from '../../ui/controls.js';

/** @import { Child } from '../../lib/dom.js' */

/** It has no other use in a game, so nobody presses it out of habit. */
export const CURTAIN_KEY = 't';
/** A tap this soon after the curtain fell was meant for the turn that has ended. */
const SETTLING_MS = 1000;

/** Its button lies clear of those that end a turn. @returns {(curtain: {name: string, lift: () => void}) => Child} */
export function createCurtain() {
  /** @type {Element | undefined} */
  let fallen;
  let isSettled = false;

  /** @type {(element: Element) => void} */
  function created(element) {
    [fallen, isSettled] = [element, false];
    setTimeout(() => {
      isSettled ||= fallen === element;
      redraw();
    }, SETTLING_MS);
  }

  return ({ name, lift }) =>
    h(
      'div',
      { class: 'curtain', key: 'curtain', created },
      button('Show my tiles', lift, {
        icon: 'eye',
        'aria-keyshortcuts': CURTAIN_KEY,
        disabled: !(isSettled && fallen?.isConnected),
      }),
      h(
        'p',
        {},
        'Pass the screen to ',
        h('b', {}, name),
        ' ',
        h('kbd', { title: 'This key shows the tiles' }, 'T'),
      ),
    );
}
