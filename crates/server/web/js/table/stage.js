// The layout that every screen with a board shares, and its common parts.

import { h } from '../lib/dom.js';
import { withNames } from '../lib/words.js';
import { iconButton } from '../ui/controls.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Task } from '../ui/task.js' */

/** How far down the stage the player last pressed, so that a refusal appears beside the move. */
let pressedAt = 0;

/** @type {(event: PointerEvent) => void} */
function onpointerup({ currentTarget, clientY }) {
  pressedAt = clientY - /** @type {Element} */ (currentTarget).getBoundingClientRect().top;
}

/** @type {(reason: string) => Child} */
const refusal = (reason) =>
  h('p', { class: 'refusal', role: 'alert', style: { '--pressed': `${pressedAt}px` } }, reason);

/**
 * On a phone `lead` is above the board and `panel` below it. Otherwise both are beside it.
 * If `move` was refused, its reason lies on the board until the next press.
 * @type {(parts: {name: string, title: string, lead: Child, board: Child, move?: Task, names?: string[],
 *   panel: Child}) => Child}
 */
export const layout = ({ name, title, lead, board, move, names = [], panel }) =>
  h(
    'div',
    { class: `table playing-${name}` },
    h('h1', { class: 'unseen' }, title),
    h(
      'div',
      { class: 'fold' },
      h('div', { class: 'lead' }, lead),
      h(
        'div',
        { class: 'stage', onpointerup, onpointerdown: () => move && (move.problem = undefined) },
        board,
        move?.problem && refusal(withNames(move.problem, names)),
      ),
    ),
    h('div', { class: 'panel' }, panel),
  );

/** @type {(tone: string, headline: Child, detail?: Child) => Child} */
export const statusLine = (tone, headline, detail) =>
  h('div', { class: `status ${tone}` }, h('h2', {}, headline), h('p', {}, detail));

/** @type {(step: (by: number) => unknown, can: {back: boolean, forward: boolean}, middle?: Child) => Child} */
export const stepper = (step, { back, forward }, middle) =>
  h(
    'div',
    { class: 'stepper' },
    iconButton('first', 'Go to the start', () => step(-Infinity), { disabled: !back }),
    iconButton('left', 'Step back', () => step(-1), { disabled: !back }),
    middle,
    iconButton('right', 'Step forward', () => step(1), { disabled: !forward }),
    iconButton('last', 'Go to the end', () => step(Infinity), { disabled: !forward }),
  );

/** How far each key steps through a game. @type {Record<string, number | undefined>} */
export const STEP_KEYS = { '[': -1, ']': 1, ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
