// The tiles that are neither on the board nor on the player's rack.

import { classes, h } from '../../lib/dom.js';
import { counted } from '../../lib/words.js';
import { openDialog } from '../../ui/dialog.js';
import { COLOURS, SHAPES, spoken, tilePicture } from './tiles.js';

/** @import { QwirkleView } from '../../types.js' */

const KINDS = COLOURS.flatMap((colour) => SHAPES.map((shape) => `${colour}-${shape}`));

/** @type {(currentView: () => QwirkleView) => void} */
export function showUnseen(currentView) {
  openDialog('Unseen tiles', () => {
    const { board, hand, hand_sizes: hands, bag_size: bag, rules } = currentView();
    const seen = [...board.map(({ tile }) => tile), ...hand];
    const total = hands.reduce((sum, size) => sum + size, board.length + bag);
    const items = KINDS.map((kind) => {
      const left = total / KINDS.length - seen.filter((tile) => tile === kind).length;
      return h(
        'li',
        { class: classes('', { gone: !left }), 'aria-label': `${spoken(kind)}: ${left}` },
        tilePicture(rules, kind),
        left > 0 && h('b', {}, left),
      );
    });
    const unseen = total - seen.length;
    return [
      h('p', {}, `${counted(unseen, 'tile')}: ${bag} in the bag, and ${unseen - bag} on hidden racks.`),
      h('ul', { class: 'unseen-tiles' }, items),
    ];
  });
}
