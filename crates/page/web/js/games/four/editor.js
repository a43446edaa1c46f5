// Setting up a position by hand: tokens of either colour, in any order.

import { segments } from '../../ui/controls.js';
import { createBoard } from './board.js';

/** @import { Editor } from '../game.js' */
/** @import { FourView } from '../../types.js' */

const REMOVE = 0;

/** @type {(start: FourView, names: string[]) => Editor} */
export function createEditor(start, names) {
  const drawing = createBoard();
  const board = start.board.map((row) => [...row]);
  let brush = 1;

  /** @type {(action: string) => void} */
  function play(action) {
    const column = Number(action) - 1;
    const row =
      brush === REMOVE ? board.find((each) => each[column]) : board.findLast((each) => !each[column]);
    if (row && column < start.width) row[column] = brush;
  }

  /** @type {(choice: string) => void} */
  const choose = (choice) => void (brush = Number(choice));
  return {
    draw() {
      const legal = board[0].map((_, column) => String(column + 1));
      const view = { ...start, board, to_move: brush || null, history: [], winning_line: [] };
      return drawing.draw({ view, legal, names, play, rapid: true });
    },
    press: drawing.press,
    prompt: () => 'Place the tokens in any order.',
    controls: () =>
      segments(
        'A tap on a column',
        [
          ['1', 'Adds first player’s'],
          ['2', 'Adds second player’s'],
          [String(REMOVE), 'Removes a token'],
        ],
        String(brush),
        choose,
      ),
    clear: () => board.forEach((row) => row.fill(REMOVE)),
    position: () => ({ board }),
  };
}
