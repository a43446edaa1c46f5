// The places of positions and games that belong to no table.

/** @import { Listing, Options } from '../api.js' */

/** @type {(options: Options) => URLSearchParams} */
const queryOf = (options) =>
  new URLSearchParams(Object.entries(options).map(([key, value]) => [key, String(value)]));

/** The game's options among a place's parameters. @type {(listing: Listing, query: URLSearchParams) => Options} */
export const optionsIn = (listing, query) =>
  Object.fromEntries([...query].filter(([key]) => listing.options.some((spec) => spec.key === key)));

/** @type {(options: Options, moves: string[]) => string} */
export function analysisAddress(options, moves) {
  const query = queryOf(options);
  const written = moves.join(Number(options.width) > 9 ? ',' : '');
  return `analysis${written && '/'}${written}${query.size ? '?' : ''}${query}`;
}

/** @type {(game: string, options: Options, moves: string[]) => string} */
export const reviewAddress = (game, options, moves) =>
  `review/${game}?${queryOf({ ...options, moves: moves.join(' ') })}`;
