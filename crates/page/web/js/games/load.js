// Fetches a game's drawing and its style sheet.

import { promptly } from '../lib/patience.js';
import { loadStyles } from '../lib/styles.js';
import { withNames } from '../lib/words.js';

/** @import { Frame, Game } from './game.js' */

/** Each is only ever handed views of its own game. @type {Record<string, () => Promise<{game: unknown}>>} */
const DRAWINGS = {
  chickapig: () => import('./chickapig/index.js'),
  qwirkle: () => import('./qwirkle/index.js'),
  four: () => import('./four/index.js'),
};

/** A game with no drawing of its own is played in words. @type {(name: string) => Promise<Game>} */
export async function loadGame(name) {
  const isDrawn = Object.hasOwn(DRAWINGS, name);
  const [{ game }] = await Promise.all([
    promptly(isDrawn ? DRAWINGS[name]() : import('./plain.js')),
    loadStyles('table'),
    loadStyles(isDrawn ? name : 'plain'),
  ]);
  return /** @type {Game} */ (game);
}

/** The referee's reason for a refusal, with the players' names and directions. @type {(reason: string, game: Game, frame: Frame) => string} */
export const inPlayersWords = (reason, game, frame) =>
  withNames(game.reword?.(reason, frame) ?? reason, frame.names);
