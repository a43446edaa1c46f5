// Entering what happened at a real table: the tiles that somebody laid from an unknown rack, or one's own draws.

import { h } from '../../lib/dom.js';
import { counted, range } from '../../lib/words.js';
import { button, select } from '../../ui/controls.js';
import { createCursorTable, isSame, onward } from './cursor.js';
import { palette, smallRack } from './palette.js';
import { turnScore } from './rack.js';
import { placementOf } from './tiles.js';
import { unseenCounts } from './unseen.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Board, Frame } from '../game.js' */
/** @import { QwirkleView } from '../../types.js' */
/** @import { Cell } from './tiles.js' */

/** Whether what may be played is not the viewer's own choice. @type {(view: QwirkleView) => boolean} */
const isToBeEntered = ({ legal, seat, to_move: mover }) => legal.length > 0 && mover !== seat;

/** What to enter next, if anything is to be. @type {(view: QwirkleView) => string | undefined} */
export function enteringPrompt(view) {
  if (!isToBeEntered(view)) return undefined;
  if (view.phase === 'set_up')
    return `Tap the cell of the next ${view.legal[0].split('-')[0].toUpperCase()}.`;
  if (view.phase !== 'play')
    return view.phase === 'deal' ? 'Tap each of your six tiles.' : 'Tap each tile that you drew.';
  return view.turn.placed.length
    ? 'Tap the next tile, or press Done.'
    : 'Tap a cell, and then the tile laid there.';
}

/** `board`, and a palette of all tiles whenever they do not come from the viewer's rack. @type {(board: Board<QwirkleView>) => Board<QwirkleView>} */
export function withEntering(board) {
  const table = createCursorTable();
  /** @type {Frame<QwirkleView>} */
  let frame;
  /** @type {Cell | undefined} */
  let cursor;
  /** A tile that was tapped before its cell. @type {string | undefined} */
  let held;
  /** Whether the cursor stands where the line was guessed to go on. */
  let isGuess = false;

  const isEntering = () => frame.legal.length > 0 && isToBeEntered(frame.view);
  const placements = () => frame.legal.flatMap((action) => placementOf(action) ?? []);

  /** @type {(tile?: string) => Cell[]} */
  function cellsFor(tile) {
    const cells = placements().flatMap((each) => (!tile || each.tile === tile ? [each.cell] : []));
    return [...new Map(cells.map((cell) => [`${cell}`, cell])).values()];
  }

  /** @type {(tile: string) => boolean} */
  const fits = (tile) => cellsFor(tile).some((cell) => !cursor || isSame(cell, cursor));

  /** @type {(tile: string, cell: Cell) => void} */
  function lay(tile, cell) {
    const [plain, wild] = [`${tile}@${cell}`, `wild:${tile}@${cell}`];
    frame.play(frame.legal.includes(wild) && !frame.legal.includes(plain) ? wild : plain);
  }

  /** @type {(cell: Cell) => void} */
  function tap(cell) {
    const { view, legal, play, unplay } = frame;
    if (view.phase === 'set_up') play(legal[0].replace(/@.*/, `@${cell}`));
    else if (isSame(cell, view.turn.placed.at(-1)?.cell)) unplay?.();
    else if (held) lay(held, cell);
    else if (view.phase === 'play')
      [cursor, isGuess] = [isSame(cell, cursor) && !isGuess ? undefined : cell, false];
  }

  /** @type {(tile: string) => void} */
  function choose(tile) {
    if (frame.view.phase !== 'play') frame.play(`draw:${tile}`);
    else if (cursor && (fits(tile) || !isGuess || !cellsFor(tile).length)) lay(tile, cursor);
    else [held, cursor] = [held === tile ? undefined : tile, undefined];
  }

  function guessCursor() {
    const [cells, last] = [cellsFor(), frame.view.turn.placed.at(-1)];
    const next = last && onward(frame.view, last.cell);
    [held, isGuess] = [undefined, true];
    cursor = cells.length === 1 ? cells[0] : cells.find((cell) => isSame(cell, next));
  }

  function drawAtRandom() {
    const unseen = [...unseenCounts(frame.view)].flatMap(([tile, left]) => range(left).map(() => tile));
    choose(unseen[Math.floor(Math.random() * unseen.length)]);
  }

  /** @returns {Child} */
  function buttons() {
    const { view, legal, play, unplay, whatIf } = frame;
    const undo = button('Undo', () => unplay?.(), { icon: 'undo', disabled: !unplay });
    if (view.phase !== 'play') return [smallRack(view), whatIf ? button('Any', drawAtRandom) : undo];
    /** @type {import('../../ui/controls.js').Choices} */
    const swaps = range(6).map((index) => [`swap:${index + 1}`, counted(index + 1, 'tile')]);
    const primary = { class: 'primary', icon: 'check', key: 'finish' };
    return [
      view.turn.placed.length
        ? undo
        : select([['', 'Swapped…'], ...swaps], '', play, {
            'aria-label': 'Swapped',
            disabled: !view.bag_size,
          }),
      legal.includes('pass')
        ? button('Passed', () => play('pass'), primary)
        : button(view.turn.placed.length ? `Done +${view.turn.points}` : 'Done', () => play('done'), {
            ...primary,
            disabled: !legal.includes('done'),
          }),
    ];
  }

  return {
    draw(next) {
      const isNew =
        `${next.view.history} ${next.legal.length}` !== `${frame?.view.history} ${frame?.legal.length}`;
      frame = next;
      if (!isEntering()) return board.draw(frame);
      if (isNew) guessCursor();
      const { view, marks, words } = frame;
      return [
        table.draw({ view, cursor, tap, open: cellsFor(held), held, marks, words }),
        turnScore(frame),
        view.phase !== 'set_up' &&
          h(
            'div',
            { key: 'entering', class: 'entering' },
            palette(view, choose, { held, fits: view.phase === 'play' ? fits : undefined }),
            h('div', { class: 'turn-buttons' }, buttons()),
          ),
      ];
    },

    press(key) {
      if (!isEntering()) return board.press(key);
      const cell = table.cellAfter(key);
      if (cell) [cursor, isGuess] = [cell, false];
      else if (key === 'Enter' && cursor && (held || frame.view.phase === 'set_up')) tap(cursor);
      else if (key === 'Backspace') frame.unplay?.();
      else if (key === 'd') frame.play(frame.legal.includes('pass') ? 'pass' : 'done');
      else return false;
      return true;
    },
  };
}
