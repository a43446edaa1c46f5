// Chickapig's notation, and where a square is drawn.

/** @import { Point } from '../../lib/pointer.js' */

export const SIDE = 14;
export const SQUARE = 100;
const FILE_A = 'a'.charCodeAt(0);

/** What the die showed, if the action is a roll. @type {(action: string) => number | undefined} */
export const rollOf = (action) => (action.startsWith('roll:') ? Number(action.slice(5)) : undefined);

/** @type {(action: string) => boolean} */
export const isMove = (action) => action.includes('-');

/** The board as one seat sees it, with that seat's side at the bottom. @param {number} side */
export function seenFrom(side) {
  /** @type {(index: number) => number} */
  const turned = (index) => (side === 2 ? SIDE - 1 - index : index);
  return {
    /** @type {(square: string) => Point} */
    centre: (square) => ({
      x: (turned(square.charCodeAt(0) - FILE_A) + 0.5) * SQUARE,
      y: (turned(SIDE - Number(square.slice(1))) + 0.5) * SQUARE,
    }),
    /** @type {(point: Point) => string} */
    squareAt: ({ x, y }) =>
      String.fromCharCode(FILE_A + turned(Math.floor(x / SQUARE))) + (SIDE - turned(Math.floor(y / SQUARE))),
  };
}

/** @typedef {ReturnType<typeof seenFrom>} Layout */

/** Up, down, left or right: whichever is nearest to the way from `a` to `b`. @type {(a: Point, b: Point) => Point} */
export function heading(a, b) {
  const [x, y] = [b.x - a.x, b.y - a.y];
  return Math.abs(x) > Math.abs(y) ? { x: Math.sign(x), y: 0 } : { x: 0, y: Math.sign(y) };
}
