// Positions that belong to no table.

import { post } from '../api.js';

/** @import { Options } from '../api.js' */
/** @import { CommonView as View, Position, PositionView } from '../types.js' */

/** Where moves are played from: a position, or else the usual start. @typedef {{game: string, options: Options, position?: Position}} Start */

/**
 * What there is to see after some moves, or else the referee's reason against them.
 * @type {(start: Start, moves: string, signal?: AbortSignal) => Promise<PositionView>}
 */
export const playFrom = (start, moves, signal) => post('position', { ...start, moves }, signal);

/** @type {(game: string, options: Options, moves: string, signal?: AbortSignal) => Promise<View>} */
export const viewAfter = async (game, options, moves, signal) =>
  (await playFrom({ game, options }, moves, signal)).view;

/** @type {(view: View) => Position} */
export const positionOf = (view) => ({ ...view, legal: undefined, history: undefined });
