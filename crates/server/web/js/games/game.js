// The one interface behind which each game is drawn. A game knows its notation and its look, never its rules.

/** @import { Child } from '../lib/dom.js' */
/** @import { Options } from '../api.js' */

/**
 * What one seat may know. Each game adds the fields of its scene.
 * @typedef {object} View
 * @property {number | null} seat
 * @property {number | 'chance' | null} to_move
 * @property {string[]} legal
 * @property {number[]} scores
 * @property {number[] | null} winners
 * @property {{seat: number, cause: string}} [concession]
 * @property {string[]} history
 */

/**
 * All that a board needs for one redraw.
 * @template {View} [V=any]
 * @typedef {object} Frame
 * @property {V} view
 * @property {string[]} legal What may be played here and now.
 * @property {string[]} names The players, by seat.
 * @property {(action: string) => void} play Offers an action to the referee.
 * @property {() => void} [unplay] Takes back the last action of this turn, where that is allowed.
 * @property {string[]} [marks] Actions to point out, such as a hint.
 * @property {Map<string, {text: string, tone: string}>} [labels] A verdict to show beside each action.
 * @property {number} [side] The seat whose side of the board is nearest.
 * @property {boolean} [readOnly] Whether nobody will move here, so that the board needs no buttons.
 * @property {boolean} [rapid] Whether two quick taps on one spot are two moves, as on the analysis board.
 * @property {boolean} [shared] Whether several people take turns at this screen.
 */

/**
 * A board keeps only what is half done, such as the piece in the player's hand.
 * @template {View} [V=any]
 * @typedef {object} Board
 * @property {(frame: Frame<V>) => Child} draw
 * @property {(key: string) => boolean} press Handles a key, and says whether it meant anything.
 * @property {() => boolean} [isCurtained] Whether the last frame was drawn with the mover's hand hidden.
 */

/**
 * @template {View} [V=any]
 * @typedef {object} Game
 * @property {() => Board<V>} createBoard
 * @property {(seat: number) => Child} emblem A small picture that stands for a seat.
 * @property {(view: V, seat: number) => Child} standing How a seat is doing, beside its name.
 * @property {(view: V) => string} prompt What the player to move should do.
 * @property {(actions: string[]) => Child} notate A turn, for the move list.
 * @property {(action: string, view: V) => Cue | undefined} cue How the action that led to `view` is told.
 * @property {(view: V) => string | undefined} [ending] Why the game is over.
 * @property {(options: Options) => string[]} summary The rules in a few sentences, as these options have them.
 * @property {(reason: string, frame: Frame<V>) => string} [reword] A refusal, as it looks from the player's side.
 * @property {boolean} [analysable] Whether its positions can be opened on the analysis board.
 * @property {[keys: string, meaning: string][]} keys
 * @property {string} [takeback] What this game calls a takeback.
 * @property {(session: import('../table/session.js').Session) => () => Child} [createTools] Its own buttons at a table.
 */

/**
 * @typedef {object} Cue
 * @property {string} words What a player did, without their name.
 * @property {import('../sound.js').Sound} sound
 */

import { loadStyles } from '../lib/styles.js';
import { withNames } from '../lib/words.js';

/** @type {Record<string, () => Promise<{game: Game}>>} */
const DRAWINGS = {
  chickapig: () => import('./chickapig/index.js'),
  qwirkle: () => import('./qwirkle/index.js'),
  four: () => import('./four/index.js'),
};

/** @type {(name: string) => Promise<Game>} */
export async function loadGame(name) {
  if (!Object.hasOwn(DRAWINGS, name)) throw new Error(`There is no game called ${name}.`);
  const [{ game }] = await Promise.all([DRAWINGS[name](), loadStyles(name), loadStyles('table')]);
  return game;
}

/** The referee's reason for a refusal, with the players' names and directions. @type {(reason: string, game: Game, frame: Frame) => string} */
export const inPlayersWords = (reason, game, frame) =>
  withNames(game.reword?.(reason, frame) ?? reason, frame.names);
