// The game's scene, as the server sends it.

/**
 * @typedef {import('../view.js').View & {pieces: {chickapigs: string[], haybales: string[], goals: string[]}[],
 *   turn: number, roll: number | null, moves_left: number, this_turn: string[], last_turn: string[],
 *   idle_turns: number, stall: number}} ChickapigView
 */

export {};
