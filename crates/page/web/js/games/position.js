import { post } from '../api.js';

/** @import { Options } from '../api.js' */
/** @import { CommonView as View, PositionView } from '../types.js' */

/**
 * What the seat to move sees after some moves, or else the referee's reason against them. No table is made.
 * @type {(game: string, options: Options, moves: string, signal?: AbortSignal) => Promise<View>}
 */
export async function viewAfter(game, options, moves, signal) {
  /** @type {PositionView} */
  const { view } = await post('position', { game, options, moves }, signal);
  return view;
}
