// The tiles that are neither on the board nor on the player's rack.

import { classes, h } from '../../lib/dom.js';
import { counted } from '../../lib/words.js';
import { openDialog } from '../../ui/dialog.js';
import { COLOURS, SHAPES, spoken, tilePicture } from './tiles.js';

/** @import { QwirkleView } from '../../types.js' */

const KINDS = COLOURS.flatMap((colour) => SHAPES.map((shape) => `${colour}-${shape}`));

/** How many of each kind are unseen. @type {(view: QwirkleView) => Map<string, number>} */
export function unseenCounts({ board, hand, hand_sizes: hands, bag_size: bag }) {
  const seen = [...board.map(({ tile }) => tile), ...hand];
  // Tiles that were just swapped are for a moment in no hand and not yet in the bag.
  const copies = Math.ceil(hands.reduce((sum, size) => sum + size, board.length + bag) / KINDS.length);
  return new Map(KINDS.map((kind) => [kind, copies - seen.filter((tile) => tile === kind).length]));
}

/** @type {(currentView: () => QwirkleView) => void} */
export function showUnseen(currentView) {
  openDialog('Unseen tiles', () => {
    const { bag_size: bag, rules } = currentView();
    const counts = [...unseenCounts(currentView())];
    const items = counts.map(([kind, left]) =>
      h(
        'li',
        { class: classes('', { gone: !left }), 'aria-label': `${spoken(kind)}: ${left}` },
        tilePicture(rules, kind),
        left > 0 && h('b', {}, left),
      ),
    );
    const unseen = counts.reduce((sum, [, left]) => sum + left, 0);
    return [
      h('p', {}, `${counted(unseen, 'tile')}: ${bag} in the bag, and ${unseen - bag} on hidden racks.`),
      h('ul', { class: 'unseen-tiles' }, items),
    ];
  });
}
