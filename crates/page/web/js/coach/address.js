// The places of positions and games that belong to no table.

import { pack, unpack } from '../lib/packed.js';

/** @import { Listing, Options } from '../api.js' */
/** @import { Start } from '../games/position.js' */

/** @type {(options: Options) => URLSearchParams} */
const queryOf = (options) =>
  new URLSearchParams(Object.entries(options).map(([key, value]) => [key, String(value)]));

/** The game's options among a place's parameters. @type {(listing: Listing, query: URLSearchParams) => Options} */
export const optionsIn = (listing, query) =>
  Object.fromEntries(
    [...query].filter(([key]) => key === 'players' || listing.options.some((spec) => spec.key === key)),
  );

/** @type {(listing: Listing, query: URLSearchParams) => Promise<Start>} */
export async function startIn(listing, query) {
  const packed = query.get('position');
  const position = packed ? JSON.parse(await (await unpack(packed)).text()) : undefined;
  return { game: listing.name, options: optionsIn(listing, query), position };
}

/** @type {(start: Start, more: Options) => Promise<URLSearchParams>} */
const queryFor = async ({ options, position }, more) =>
  queryOf({ ...options, ...(position && { position: await pack(JSON.stringify(position)) }), ...more });

/** Moves that other sites know, as `4453`, stand in the path. @type {(listing: Listing, start: Start, moves?: string[], more?: Options) => Promise<string>} */
export async function analysisAddress(listing, start, moves = [], more = {}) {
  const isShort = listing.traits.takes_pasted_moves && !start.position;
  const name = isShort ? moves.join(Number(start.options.width) > 9 ? ',' : '') : listing.name;
  const query = await queryFor(start, isShort || !moves.length ? more : { moves: moves.join(' '), ...more });
  return `analysis${name && '/'}${name}${query.size ? '?' : ''}${query}`;
}

/** The place of the analysis board that a link leads to, on any server or site. @type {(link: string) => string | undefined} */
export const analysisPlaceIn = (link) => /^\S*?\/(analysis(?:[/?][^\s#]*)?)$/.exec(link.trim())?.[1];

/** @type {(start: Start, moves: string[]) => Promise<string>} */
export const reviewAddress = async (start, moves) =>
  `review/${start.game}?${await queryFor(start, { moves: moves.join(' ') })}`;
