// Every kind of tile, with how many are unseen, for entering tiles that lie on a real table.

import { classes, h } from '../../lib/dom.js';
import { spoken, tilePicture } from './tiles.js';
import { unseenCounts } from './unseen.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { QwirkleView } from '../../types.js' */

/**
 * @param {QwirkleView} view
 * @param {(tile: string) => unknown} choose
 * @param {{held?: string, fits?: (tile: string) => boolean}} [look]
 * @returns {Child}
 */
export function palette(view, choose, { held, fits = () => true } = {}) {
  const tiles = [...unseenCounts(view)].map(([tile, left]) =>
    h(
      'button',
      {
        type: 'button',
        class: classes('', { idle: !fits(tile) }),
        'aria-label': spoken(tile),
        'aria-pressed': tile === held,
        title: `${spoken(tile)}: ${left} unseen`,
        disabled: left < 1,
        onclick: () => choose(tile),
      },
      tilePicture(view.rules, tile),
      left > 0 && h('small', { 'aria-hidden': true }, left),
    ),
  );
  return h('div', { class: 'palette', role: 'group', 'aria-label': 'Unseen tiles' }, tiles);
}

/** Six places, some perhaps empty. @type {(view: QwirkleView, press?: (index: number) => unknown, isAimedAt?: boolean) => Child} */
export const smallRack = ({ hand, rules }, press, isAimedAt = false) =>
  h(
    'div',
    { class: 'small-rack', role: 'group', 'aria-label': 'Your tiles' },
    Array.from({ length: 6 }, (_, index) =>
      h(
        'button',
        {
          type: 'button',
          class: classes('', { aimed: isAimedAt && index === hand.length }),
          'aria-label': hand[index] ? `Your ${spoken(hand[index])}` : 'Add to your rack',
          disabled: !press,
          onclick: () => press?.(index),
        },
        hand[index] && tilePicture(rules, hand[index]),
      ),
    ),
  );
