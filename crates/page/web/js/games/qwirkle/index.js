import { h } from '../../lib/dom.js';
import { counted } from '../../lib/words.js';
import { setPrefs } from '../../prefs.js';
import { picture, piece } from '../../ui/art.js';
import { button } from '../../ui/controls.js';
import { createBoard } from './board.js';
import { asSeen, isBoxed, onScreen } from './boxed.js';
import { enteringPrompt, withEntering } from './entering.js';
import { withPins } from './pins.js';
import { summary } from './summary.js';
import { placementOf, spoken, swappedBy, tilePicture } from './tiles.js';

/** @import { QwirkleView } from '../../types.js' */

/** @type {Record<string, string>} */
const ENDINGS = {
  went_out: 'A player placed their last tile.',
  tiles_used_up: 'Every tile is on the board.',
  nothing_fits: 'No tile that is left fits anywhere.',
  idle: 'Too many rounds passed with no tile placed.',
};

/** @type {(tile: string) => import('../../lib/dom.js').Child} */
const tileImage = (tile) =>
  h('span', { role: 'img', 'aria-label': spoken(tile) }, tilePicture(onScreen.grid, tile));

/** @type {import('../game.js').Game<QwirkleView>} */
export const game = {
  createBoard: () => withEntering(createBoard()),
  loadEditor: () => import('./editor.js'),
  boxed: { rules: 'classic' },
  localise: (words) => asSeen(withPins(words)),

  emblem: (seat) => picture(`emblem seat-${seat}`, piece('pawn'), h('text', { y: 22 }, seat)),

  standing: (view, seat) =>
    h(
      'span',
      { class: 'score' },
      view.bag_size === 0 && !view.winners && h('small', {}, counted(view.hand_sizes[seat - 1], 'tile')),
      h('b', { class: 'points', key: view.scores[seat - 1] }, view.scores[seat - 1]),
    ),

  prompt(view) {
    const { turn, legal } = view;
    const entering = enteringPrompt(view);
    if (entering) return entering;
    if (legal.includes('pass')) return 'Nothing fits and the bag is empty, so pass.';
    if (turn.opening_size) return `Open with your largest set: ${counted(turn.opening_size, 'tile')}.`;
    if (turn.wild_available) return 'WILD! One tile may go on any empty cell, which ends your turn.';
    const fits = legal.some(placementOf);
    if (turn.placed.length)
      return fits ? 'Add to your line, or press Done.' : 'Nothing more fits. Press Done.';
    return fits ? 'Drag or tap a tile onto a lit cell.' : 'Nothing fits, so swap some tiles.';
  },

  notate: (actions, isAdvice) =>
    actions.map((action) => {
      const { tile, cell } = placementOf(action) ?? {};
      const label = `${spoken(tile ?? '')} at ${cell}`;
      if (tile)
        return h(
          'span',
          { role: 'img', 'aria-label': label, title: label },
          tilePicture(onScreen.grid, tile),
        );
      if (action === 'pass') return 'Passed';
      if (action === 'done' && actions.length === 1) return 'Press Done';
      const swapped = swappedBy(action);
      if (swapped.length && !swapped.includes('?'))
        return [h('span', { class: 'verb' }, isAdvice ? 'Swap' : 'Swapped'), swapped.map(tileImage)];
      return swapped.length > 0 && `Swapped ${counted(swapped.length, 'tile')}`;
    }),

  token(action) {
    const [tile, drawn] = [placementOf(action)?.tile, /^draw:(.+-.+)/.exec(action)?.[1]];
    if (drawn) return { words: `drew ${spoken(drawn)}`, picture: ['+', tileImage(drawn)] };
    return { words: action, picture: tile ? tileImage(tile) : action.replace(/:.*/, '') };
  },

  cue(action, { last_turn: last }) {
    const placed = placementOf(action);
    const laid = placed && `placed a ${spoken(placed.tile)} at ${placed.cell}`;
    if (last && (action === 'done' || placed?.wild)) {
      const accounts = last.fired.map(({ account }) => `. ${account.slice(0, -1)}`).join('');
      const words = `${laid ? `${laid} and ` : ''}scored ${counted(last.points, 'point')}${accounts}`;
      const special = last.fired.length > 0 || last.lines.some(({ qwirkle }) => qwirkle);
      return { words, sound: special ? 'score' : 'move' };
    }
    if (laid) return { words: laid, sound: 'move' };
    if (action === 'pass') return { words: 'passed', sound: 'move' };
    const swapped = swappedBy(action).length;
    return swapped ? { words: `swapped ${counted(swapped, 'tile')}`, sound: 'roll' } : undefined;
  },

  reword: (text) => asSeen(text),

  createTools:
    ({ state }) =>
    () => {
      const toggle = () => setPrefs({ tiles: isBoxed('classic') ? 'parlour' : 'boxed' });
      const props = { icon: 'palette', 'aria-pressed': isBoxed('classic') };
      return state.options.rules === 'classic' && button('Boxed tiles', toggle, props);
    },

  ending: (view) => ENDINGS[view.ending ?? ''],

  praise: (points, actions) =>
    `${counted(points, 'point')} with ${counted(actions.filter(placementOf).length, 'tile')}`,

  summary,
  loadGuide: () => import('./guide.js'),
  keys: [
    ['1 to 6', 'Pick a tile'],
    ['Arrows, Enter', 'Choose a lit cell, and place the tile'],
    ['Backspace', 'Take the last tile back'],
    ['D', 'Done, or pass'],
    ['S', 'Swap: then pick tiles, and press Enter'],
    ['T', 'On a shared screen, show your tiles'],
    ['O', 'Order your tiles by colour or by shape'],
    ['U', 'The tiles that you have not seen'],
    ['+ − 0', 'Zoom in, zoom out, fit'],
  ],
};
