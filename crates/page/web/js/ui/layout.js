// The layout that every screen with a board shares, and its common parts.

import { classes, h } from '../lib/dom.js';
import { iconButton } from './controls.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Task } from './task.js' */

/** Whether the player last pressed in the upper half of the stage. A refusal appears in the other half. */
let pressedHigh = false;

/** Gives the keys to the board, so that Enter plays and does not press a button again. */
export const focusBoard = () =>
  /** @type {SVGElement | null} */ (document.querySelector('.board'))?.focus({ preventScroll: true });

/** Scrolls no further than it takes to see the whole board. */
export const showBoard = () => document.querySelector('.stage')?.scrollIntoView({ block: 'nearest' });

/** A button that was pressed with a pointer does not keep the keys. @type {(click: MouseEvent) => void} */
function onclick({ detail, target }) {
  if (detail > 0 && /** @type {Element} */ (target).closest('button:not(.overlay *)')) focusBoard();
}

/**
 * On a phone `lead` is above the board and `panel` below it. Otherwise both are beside it. Nothing in `lead` may
 * change its height, or the board would move under a finger: what comes and goes belongs in `notices`, which float.
 * If `move` was refused, its reason lies on the board until the next press. `colours` has, by seat, the seat whose
 * colour it takes.
 * @type {(parts: {name: string, title: string, colours?: number[], lead: Child, notices?: Child, board: Child, move?: Task,
 *   reword?: (reason: string) => string, panel: Child}) => Child}
 */
export function layout({ name, title, colours = [], lead, notices, board, move, reword = String, panel }) {
  /** @type {(press: PointerEvent) => void} */
  function onpointerdown({ currentTarget, clientY, target }) {
    if (move) move.problem = undefined;
    if (/** @type {Element} */ (target).closest('button')) return;
    const { top, height } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    pressedHigh = clientY < top + height / 2;
  }
  const refusal =
    move?.problem &&
    h('p', { class: classes('refusal', { low: pressedHigh }), role: 'alert' }, reword(move.problem));
  const style = Object.fromEntries(
    colours.map((seat, index) => [`--seat-${index + 1}-wears`, `var(--seat-${seat})`]),
  );
  return h(
    'div',
    { class: `table playing-${name}`, style, onclick },
    h('h1', { class: 'unseen' }, title),
    h('div', { class: 'notices' }, notices),
    h(
      'div',
      { class: 'first-screen' },
      h('div', { class: 'lead' }, lead),
      h('div', { class: 'stage', onpointerdown }, board, refusal),
    ),
    h('div', { class: 'panel' }, panel),
  );
}

/** An offer or a question, for `notices`. @type {(words: Child, buttons?: Child) => Child} */
export const notice = (words, buttons) =>
  h('div', { class: 'notice card', role: 'alert' }, h('p', {}, words), buttons);

/** @type {(tone: string, headline: Child, detail?: Child) => Child} */
export const statusLine = (tone, headline, detail) =>
  h('div', { class: `status ${tone}` }, h('h2', {}, headline), h('p', {}, detail));

/** @type {(step: (by: number) => unknown, can: {back: boolean, forward: boolean}, middle?: Child) => Child} */
export const stepper = (step, { back, forward }, middle) =>
  h(
    'div',
    { class: 'stepper', 'data-repeats': true },
    iconButton('first', 'Go to the start', () => step(-Infinity), { disabled: !back }),
    iconButton('left', 'Step back', () => step(-1), { disabled: !back }),
    middle,
    iconButton('right', 'Step forward', () => step(1), { disabled: !forward }),
    iconButton('last', 'Go to the end', () => step(Infinity), { disabled: !forward }),
  );

/** How far each key steps through a game. @type {Record<string, number | undefined>} */
export const STEP_KEYS = { '[': -1, ']': 1, ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
