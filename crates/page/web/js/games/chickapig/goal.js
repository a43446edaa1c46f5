// A goal's moment. It lasts until the next move, so that it is seen without motion too.

import { classes, h } from '../../lib/dom.js';
import { range } from '../../lib/words.js';
import { at, piece } from '../../ui/art.js';
import { arrows } from './arrows.js';
import { SIDE, SQUARE, isMove } from './squares.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Layout } from './squares.js' */
/** @import { ChickapigView } from '../../types.js' */

const SIZE = SIDE * SQUARE;
const SPARKS = 12;

/** The chickapig that ends the game stays in its gate. @type {(view: ChickapigView, layout: Layout) => Child} */
export function goal({ history, pieces }, layout) {
  const ply = history.findLastIndex(isMove);
  const to = history[ply]?.split('-')[1];
  if (!to || pieces.some(({ chickapigs, haybales }) => [...chickapigs, ...haybales].includes(to)))
    return null;
  const seat = pieces.findIndex(({ goals }) => goals.includes(to)) + 1;
  const [place, last] = [layout.centre(to), !pieces[seat - 1].chickapigs.length];
  const sparks = range(SPARKS).map((index) =>
    h('g', { transform: `rotate(${(360 * index) / SPARKS})` }, piece('star', { class: 'spark' })),
  );
  const lane = { x: SIZE / 2, y: place.y < SQUARE ? -42 : SIZE + 42 };
  return h(
    'g',
    { key: ply, class: classes(`scored seat-${seat}`, { last }), role: 'img', 'aria-label': `Goal on ${to}` },
    h('g', { class: 'run' }, arrows([history[ply]], layout, 60)),
    h(
      'g',
      { style: at(place) },
      sparks,
      last && h('g', { class: 'champion' }, h('circle', { r: 62 }), piece(`chickapig-${seat}`)),
    ),
    h('g', { style: at(lane) }, h('text', {}, 'Goal!')),
  );
}
