// The one interface behind which each game is drawn. A game knows its notation and its look, never its rules.

/** @import { Child } from '../lib/dom.js' */
/** @import { Listing, Options } from '../api.js' */
/** @import { CommonView as View } from '../types.js' */

/**
 * All that a board needs for one redraw.
 * @template {View} [V=View]
 * @typedef {object} Frame
 * @property {V} view
 * @property {string[]} legal What may be played here and now.
 * @property {string[]} names The players, by seat.
 * @property {(action: string) => void} play Offers an action to the referee.
 * @property {() => void} [unplay] Takes back the last action of this turn, where that is allowed.
 * @property {() => void} [roll] Set while the view's last roll waits for the player to throw it, and must not show.
 * @property {string[]} [marks] Actions to point out, such as a hint.
 * @property {Map<string, {text: string, tone: string}>} [labels] A verdict to show beside each action.
 * @property {string} [words] What the coach says beside the board, whose places it is to point out.
 * @property {boolean} [whatIf] Whether chance is the player's to choose, as on the analysis board.
 * @property {number} [side] The seat whose side of the board is nearest.
 * @property {boolean} [readOnly] Whether nobody will move here, so that the board needs no buttons.
 * @property {boolean} [rapid] Whether two quick taps on one spot are two moves, as on the analysis board.
 * @property {{name: string, lift: () => void}} [curtain] On a shared screen: whose secrets wait to be shown.
 */

/**
 * A board keeps only what is half done, such as the piece in the player's hand.
 * @template {View} [V=View]
 * @typedef {object} Board
 * @property {(frame: Frame<V>) => Child} draw
 * @property {(key: string) => boolean} press Handles a key, and says whether it meant anything.
 */

/**
 * @template {View} [V=View]
 * @typedef {object} Game
 * @property {() => Board<V>} createBoard
 * @property {(seat: number) => Child} emblem A small picture that stands for a seat.
 * @property {(view: V, seat: number) => Child} standing How a seat is doing, beside its name.
 * @property {(view: V) => string} prompt What the player to move should do.
 * @property {(actions: string[], isAdvice?: boolean) => Child} notate A turn, for the move list or as advice.
 * @property {(action: string) => {words: string, picture: Child}} [token] One action, as small as can be.
 * @property {(words: string) => string} [localise] The coach's words, with places as the board points them out.
 * @property {Options} [boxed] The options of the game that is sold in a box.
 * @property {(action: string, view: V) => Cue | undefined} cue How the action that led to `view` is told.
 * @property {(action: string) => boolean} [isRoll] Whether it is a throw of a die, which a person likes to make.
 * @property {(view: V) => string | undefined} [ending] Why the game is over.
 * @property {(points: number, actions: string[]) => string} [praise] What a turn that scored so much achieved.
 * @property {(options: Options) => Rule[]} summary The rules in a few sentences, as these options have them.
 * @property {(view: V) => Child} [diagram] The starting position, in place of the text diagram of the full rules.
 * @property {() => Promise<{guide: Guide}>} [loadGuide] Its guided first game.
 * @property {(reason: string, frame: Frame<V>) => string} [reword] A refusal, as it looks from the player's side.
 * @property {() => Promise<{createEditor: CreateEditor<V>}>} [loadEditor]
 * @property {[keys: string, meaning: string][]} keys
 * @property {string} [takeback] What this game calls a takeback.
 * @property {(session: import('../table/session.js').Session, listing: Listing) => () => Child} [createTools]
 *   Its own buttons at a table.
 */

/**
 * @typedef {object} Editor
 * @property {() => Child} draw The board, and what is placed on it.
 * @property {(key: string) => boolean} press
 * @property {() => string} prompt
 * @property {() => Child} controls
 * @property {() => void} clear
 * @property {(isDraft: boolean) => import('../types.js').Position} position A draft leaves out what is half done.
 */

/** @typedef {{words: string, picture?: Child}} Rule */

/**
 * @typedef {object} Cue
 * @property {string} words What a player did, without their name.
 * @property {import('../sound.js').Sound} sound
 */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} words
 * @property {string[]} line What the learner is to play.
 * @property {string[]} [replies] What chance and the coach do next, with a pause before each.
 * @property {boolean} [isQuestion] Whether the line is pointed out only after a wrong try.
 */

/** A guided first game. @typedef {{aim: string, options?: Options, from?: string, steps: Step[], ending: string}} Guide */

/**
 * Sets up a position by hand, starting from this one.
 * @template {View} [V=View]
 * @typedef {(view: V, names: string[]) => Editor} CreateEditor
 */

export {};
