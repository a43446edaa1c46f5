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

export {};
