import { picture, piece } from '../../ui/art.js';
import { createBoard } from './board.js';
import { summary } from './summary.js';
import { createTools } from './tools.js';

/** @import { FourView } from '../../types.js' */

/** @type {import('../game.js').Game<FourView>} */
export const game = {
  createBoard,
  loadEditor: () => import('./editor.js'),
  createTools,
  takeback: 'Retract',
  emblem: (seat) => picture(`emblem seat-${seat}`, piece(`token-${seat}`)),
  standing: () => null,
  prompt: ({ connect }) => `Line up ${connect}. Tap a column, or drag the token.`,
  notate: (actions) => `Column ${actions.join(', ')}`,
  token: (action) => ({ words: `column ${action}`, picture: action }),
  cue: (action) => ({ words: `dropped a token in column ${action}`, sound: 'drop' }),
  ending: (view) => (view.winning_line.length ? `${view.connect} in a row.` : 'The board is full.'),
  praise: (_, [column]) => `The winning token, in column ${column}`,
  summary,
  loadGuide: () => import('./guide.js'),
  keys: [
    ['← →', 'Move the token'],
    ['↓ or Enter', 'Drop it'],
    ['1 to 9', 'Drop it in that column'],
  ],
};
