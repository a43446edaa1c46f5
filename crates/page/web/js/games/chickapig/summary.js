// Chickapig's rules in short, with pictures cut from the field.

import { h } from '../../lib/dom.js';
import { at, piece } from '../../ui/art.js';
import { arrows } from './arrows.js';
import { VIEW_BOX, field } from './field.js';
import { track } from './pieces.js';
import { SQUARE, seenFrom } from './squares.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { ChickapigView } from '../../types.js' */

const LAYOUT = seenFrom(1);
const GATES = { pieces: [{ goals: ['g14'] }, { goals: ['g1'] }] };

/** `look` is a kind and a seat, as in `haybale-1`. @type {(square: string, look: string) => Child} */
const standing = (square, look) =>
  h('g', { class: `seat-${look.at(-1)}`, style: at(LAYOUT.centre(square)) }, piece(look));

/** Six squares by four, around `middle`. @type {(middle: string, pieces: Record<string, string>, moves: string[]) => Child} */
function scene(middle, pieces, moves) {
  const { x, y } = LAYOUT.centre(middle);
  const viewBox = `${x - 2.5 * SQUARE} ${y - 2.3 * SQUARE} ${6 * SQUARE} ${4 * SQUARE}`;
  return h(
    'svg',
    { class: 'illustration chickapig', viewBox, 'aria-hidden': true },
    field(GATES, LAYOUT),
    h('g', { class: 'trails seat-1' }, arrows(moves, LAYOUT, 10)),
    Object.entries(pieces).map(([square, look]) => standing(square, look)),
  );
}

/** @type {(view: ChickapigView) => Child} */
export const diagram = (view) => [
  h(
    'svg',
    { class: 'chickapig', viewBox: VIEW_BOX, role: 'img', 'aria-label': 'The field at the start' },
    field(view, LAYOUT),
    track([], view).map(({ square, kind, seat }) => standing(square, `${kind}-${seat}`)),
  ),
  h('p', {}, 'Seat 1, called O, starts at the bottom and scores at the top. Seat 2, X, goes the other way.'),
];

/** @type {import('../game.js').Game['summary']} */
export const summary = ({ blockade, stall, stalled }) => [
  {
    words:
      'Get your six chickapigs out through the far gate, the one with your flags. The die says how many moves you have.',
    picture: scene('g13', { g12: 'chickapig-1', j13: 'chickapig-2' }, ['g12-g14']),
  },
  {
    words: 'A chickapig slides until something stops it. A haybale moves one square.',
    picture: scene('g7', { e8: 'chickapig-1', j8: 'chickapig-2', f6: 'haybale-1' }, ['e8-i8', 'f6-g6']),
  },
  {
    words:
      'Use haybales as stoppers: a chickapig that stops in one of the two middle columns has a straight run to the gate.',
    picture: scene('g13', { e12: 'chickapig-1', i12: 'haybale-1' }, ['e12-h12', 'h12-h14']),
  },
  {
    words: `${blockade === 'allowed' ? 'You may shut the other player out.' : 'You may get in the way, but must leave every chickapig a path to its gate.'} After ${stall} turns without a point, ${stalled === 'leader' ? 'the leader wins' : 'it is a draw'}.`,
    picture: scene('g13', { g12: 'chickapig-1', g13: 'haybale-2', i13: 'haybale-2' }, []),
  },
];
