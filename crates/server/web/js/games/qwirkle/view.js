// The game's scene, as the server sends it.

/** @import { Cell, Grid, Placement } from './tiles.js' */

/**
 * @typedef {{placed: Placement[], lines: {cells: Cell[], qwirkle: boolean, points: number}[],
 *   fired: {kind: string, account: string}[], points: number}} Turn
 * @typedef {import('../view.js').View & {rules: Grid, radius: number | null, board: Placement[],
 *   power_ups: {cell: Cell, kind: string}[], hand: string[], hand_sizes: number[], bag_size: number,
 *   turn: Turn & {wild_available: boolean, opening_size: number | null},
 *   last_turn: (Turn & {seat: number, swapped: number, undone: {placed: Placement[]} | null}) | null,
 *   ending: string | null}} QwirkleView
 */

export {};
