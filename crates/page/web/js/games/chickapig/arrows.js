// Moves, drawn as arrows.

import { h } from '../../lib/dom.js';
import { distance } from '../../lib/pointer.js';
import { at } from '../../ui/art.js';
import { isMove } from './squares.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Layout } from './squares.js' */

/** Each stops `gap` short of its square's centre. @type {(actions: string[], layout: Layout, gap?: number) => Child[]} */
export function arrows(actions, layout, gap = 44) {
  return actions.filter(isMove).map((move) => {
    const [from, to] = move.split('-').map(layout.centre);
    const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const length = distance(from, to) - gap;
    return h(
      'g',
      { style: at(from) },
      h('path', { d: `M0 0H${length}m-22-20l22 20-22 20`, transform: `rotate(${turn})` }),
    );
  });
}
