// Any game, in words: the fields of its scene, and a button for each legal action.

import { h } from '../lib/dom.js';
import { capitalised } from '../lib/words.js';
import { button } from '../ui/controls.js';

/** @import { Board, Frame, Game } from './game.js' */

/** What every view has, and the table shows elsewhere. */
const COMMON = ['game', 'options', 'seat', 'to_move', 'legal', 'scores', 'winners', 'concession', 'history'];

/** A list of lists is taken for a board, and gets a line for each row. @type {(value: unknown) => string} */
function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join(value.some(Array.isArray) ? '\n' : ' ');
  if (typeof value !== 'object') return String(value);
  const fields = Object.entries(value ?? {}).map(([name, field]) => `${name} ${inWords(field)}`);
  return fields.join(', ');
}

/** @returns {Board} */
function createBoard() {
  /** @type {Frame} */
  let frame;
  return {
    draw(next) {
      const { view, legal, play, marks = [] } = (frame = next);
      const scene = Object.entries(view)
        .filter(([name]) => !COMMON.includes(name))
        .map(([name, value]) => [
          h('dt', {}, capitalised(name.replaceAll('_', ' '))),
          h('dd', {}, inWords(value)),
        ]);
      const actions = legal.map((action) =>
        button(action, () => play(action), { class: action === marks[0] && 'primary' }),
      );
      return h(
        'div',
        { class: 'plain board card', role: 'application', 'aria-label': 'The game, in words', tabindex: 0 },
        h('dl', { tabindex: 0 }, scene),
        h('div', { class: 'row', role: 'group', 'aria-label': 'Your actions' }, actions),
      );
    },
    press(key) {
      const action = frame.legal[Number(key) - 1];
      if (action) frame.play(action);
      return Boolean(action);
    },
  };
}

/** @type {Game} */
export const game = {
  createBoard,
  emblem: (seat) => h('b', { class: 'emblem numbered', 'aria-hidden': true }, seat),
  standing: (view, seat) => h('b', {}, view.scores[seat - 1]),
  prompt: () => 'Choose an action.',
  notate: (actions) => actions.join(' '),
  cue: (action) => ({ words: `played ${action}`, sound: 'move' }),
  summary: () => [],
  keys: [['1 to 9', 'Play the action in that place']],
};
