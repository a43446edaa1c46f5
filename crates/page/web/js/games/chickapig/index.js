import { h } from '../../lib/dom.js';
import { counted, range } from '../../lib/words.js';
import { picture, piece } from '../../ui/art.js';
import { createBoard } from './board.js';
import { isMove, rollOf } from './squares.js';
import { diagram, summary } from './summary.js';

/** @import { ChickapigView } from '../../types.js' */

/** @type {Record<string, string>} */
const OPPOSITE = { up: 'down', down: 'up', left: 'right', right: 'left' };

/** @type {import('../game.js').Game<ChickapigView>} */
export const game = {
  createBoard,
  loadEditor: () => import('./editor.js'),
  emblem: (seat) => picture(`emblem seat-${seat}`, piece(`chickapig-${seat}`)),

  standing(view, seat) {
    const out = view.scores[seat - 1];
    const all = out + view.pieces[seat - 1].chickapigs.length;
    return h(
      'span',
      { class: `flock seat-${seat}`, role: 'img', 'aria-label': `${out} of ${all} chickapigs out` },
      range(all).map((index) => h('i', { class: index < out ? 'out' : 'in' })),
    );
  },

  prompt({ legal, moves_left: left }) {
    if (legal.some(rollOf)) return 'Tap what the die shows.';
    if (legal.includes('pass')) return 'Nothing can move, so pass.';
    return `${counted(left, 'move')} left. Pick a piece, then where it goes.`;
  },

  token: (action) => ({
    words: action,
    picture: rollOf(action) ? h('b', { class: 'rolled' }, rollOf(action)) : action.replace('-', '–'),
  }),

  notate: (actions) =>
    actions.map((action) =>
      rollOf(action) ? h('b', { class: 'rolled' }, rollOf(action)) : h('span', {}, action.replace('-', '–')),
    ),

  // The referee's directions are seat 1's.
  reword: (reason, { side }) =>
    side === 2 ? reason.replace(/(?<=cannot move )\w+(?=:)/, (way) => OPPOSITE[way]) : reason,

  cue(action, view) {
    if (rollOf(action)) return { words: `rolled ${rollOf(action)}`, sound: 'roll' };
    if (action === 'pass') return { words: 'passed', sound: 'move' };
    const [from, to] = action.split('-');
    const bale = view.pieces.some(({ haybales }) => haybales.includes(to));
    const out = !bale && !view.pieces.some(({ chickapigs }) => chickapigs.includes(to));
    if (out) return { words: `slid a chickapig from ${from} to ${to}, and out`, sound: 'score' };
    const words = `${bale ? 'moved a haybale' : 'slid a chickapig'} from ${from} to ${to}`;
    return { words, sound: 'move' };
  },

  isRoll: (action) => Boolean(rollOf(action)),

  ending: (view) =>
    view.pieces.some(({ chickapigs }) => !chickapigs.length)
      ? 'All six chickapigs are out.'
      : `${view.stall} turns passed without a point.`,

  praise: (goals, actions) =>
    `${counted(goals, 'chickapig')} out in ${counted(actions.filter(isMove).length, 'move')}`,

  summary,
  loadGuide: () => import('./guide.js'),
  diagram,
  keys: [
    ['Space or Enter', 'Roll the die'],
    ['Q or arrows', 'Pick a piece'],
    ['W A S D', 'Move it up, left, down or right'],
    ['Escape', 'Put it down'],
  ],
};
