import { picture, piece } from '../../ui/art.js';
import { createBoard } from './board.js';
import { createTools } from './tools.js';

/**
 * @typedef {import('../game.js').View & {width: number, height: number, connect: number, board: number[][],
 *   winning_line: {column: number, row: number}[]}} FourView
 */

/** @type {import('../game.js').Game<FourView>} */
export const game = {
  createBoard,
  createTools,
  takeback: 'Retract',
  analysable: true,
  emblem: (seat) => picture(`emblem seat-${seat}`, piece(`token-${seat}`)),
  standing: () => null,
  prompt: ({ connect }) => `Line up ${connect}. Tap a column, or drag the token.`,
  notate: (actions) => `Column ${actions.join(', ')}`,
  cue: (action) => ({ words: `dropped a token in column ${action}`, sound: 'drop' }),
  ending: (view) => (view.winning_line.length ? `${view.connect} in a row.` : 'The board is full.'),
  summary: ({ connect }) => [
    'Take turns to drop a token into a column. It falls to the lowest empty slot.',
    `Line up ${connect} of yours, across, down or on a slant, before the other player does.`,
    'The middle columns are part of the most lines, so they are a good place to start.',
  ],
  keys: [
    ['← →', 'Move the token'],
    ['↓ or Enter', 'Drop it'],
    ['1 to 9', 'Drop it in that column'],
  ],
};
