// The game's scene, as the server sends it.

/**
 * @typedef {import('../view.js').View & {width: number, height: number, connect: number, board: number[][],
 *   winning_line: {column: number, row: number}[]}} FourView
 */

export {};
