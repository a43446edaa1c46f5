// Beside the field: the die, the moves left, and a pad of arrows that is easy to hit with a finger.

import { h } from '../../lib/dom.js';
import { ARROWS } from '../../lib/pointer.js';
import { counted, range } from '../../lib/words.js';
import { button, iconButton } from '../../ui/controls.js';
import { rollOf } from './squares.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Point } from '../../lib/pointer.js' */
/** @import { Frame } from '../game.js' */
/** @import { ChickapigView } from '../../types.js' */

/** The pips of each face, as places on a 3 by 3 grid. */
const PIPS = ['4', '26', '246', '0268', '02468', '023568'];

/** @type {(pips: string) => Child} */
function dieFace(pips) {
  const dots = [...pips].map((place) => `M${1 + (Number(place) % 3)} ${1 + Math.floor(Number(place) / 3)}h0`);
  return h('svg', { viewBox: '0 0 4 4' }, h('path', { d: dots.join('') }));
}

/** A cube that tumbles whenever there is a new roll. @type {(history: string[]) => Child} */
function die(history) {
  const index = history.findLastIndex(rollOf);
  const roll = rollOf(history[index] ?? '') ?? 1;
  const faces = range(6).map((offset) => dieFace(PIPS[(roll - 1 + offset) % 6]));
  const label = index < 0 ? 'The die' : `The die shows ${roll}`;
  return h('div', { class: 'die', role: 'img', 'aria-label': label }, h('div', { key: index }, faces));
}

/** @type {(view: ChickapigView) => Child} */
function movesLeft({ roll, moves_left: left, turn, winners, stall, idle_turns: idle, stall_winner: leader }) {
  if (winners) return h('div', { class: 'moves-left' });
  const steps = range(roll ?? 0).map((index) => h('i', { class: index < left ? 'left' : 'spent' }));
  return h(
    'div',
    { class: `moves-left seat-${turn}` },
    h('b', {}, roll ? `${counted(left, 'move')} left` : 'Turn over'),
    h('span', {}, steps),
    idle > 0 &&
      stall - idle <= 10 &&
      h('small', {}, `${leader ? 'Ends' : 'A draw'} in ${counted(stall - idle, 'turn')}`),
  );
}

/** @type {(frame: Frame<ChickapigView>, push: ((way: Point) => void) | undefined) => Child} */
export function dieAndPad({ view, legal, play, roll, readOnly }, push) {
  if (legal.some(rollOf)) {
    const faces = PIPS.map((pips, index) =>
      button(dieFace(pips), () => play(`roll:${index + 1}`), {
        key: pips,
        'aria-label': `The die shows ${index + 1}`,
      }),
    );
    return h('div', { class: `die-and-pad die-faces seat-${view.turn}` }, faces);
  }
  const arrows = ['Left', 'Up', 'Down', 'Right'].map((name) => {
    const way = /** @type {Point} */ (ARROWS[`Arrow${name}`]);
    const lower = name.toLowerCase();
    return iconButton(lower, `Move ${lower}`, () => push?.(way), { class: 'square', disabled: !push });
  });
  return h(
    'div',
    { class: 'die-and-pad' },
    roll
      ? [
          button(die(view.history.slice(0, -1)), roll, { class: 'to-roll', 'aria-label': 'Roll the die' }),
          h('div', { class: 'moves-left' }, h('b', {}, 'Tap to roll')),
        ]
      : [die(view.history), movesLeft(view)],
    legal.includes('pass')
      ? button('Pass', () => play('pass'), { class: 'primary' })
      : !readOnly && h('div', { class: 'pad', 'data-repeats': true }, arrows),
  );
}
