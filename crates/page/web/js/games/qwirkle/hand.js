// What the player is doing with their tiles: holding one, or marking some to swap.

import { announce } from '../../announce.js';
import { placementOf, swappedBy } from './tiles.js';

/** @import { Frame } from '../game.js' */
/** @import { QwirkleView } from '../../types.js' */
/** @import { Cell } from './tiles.js' */
/** @typedef {{cell: Cell, wild: boolean}} Target */

export const WILD_QUESTION = 'Only a WILD fits there. It ends your turn.';

export class Hand {
  /** The held tile's place on the rack. @type {number | undefined} */
  held;
  /** The places of the tiles to swap, while swapping. @type {Set<number> | undefined} */
  swapping;
  /** Where the held tile waits for the player to say that it may take the WILD. @type {Cell | undefined} */
  wildAt;

  /** @param {Frame<QwirkleView>} frame */
  constructor(frame) {
    this.frame = frame;
  }

  get tile() {
    return this.held === undefined ? undefined : this.frame.view.hand[this.held];
  }

  get canSwap() {
    return this.frame.legal.some((action) => swappedBy(action).length);
  }

  /** Where a tile may go; with no tile, where some tile may. `wild` is set where it takes the WILD. @type {(tile?: string) => Target[]} */
  targetsFor(tile) {
    const placements = this.swapping ? [] : this.frame.legal.flatMap((action) => placementOf(action) ?? []);
    const fitting = placements.filter((each) => !tile || each.tile === tile);
    const wildFirst = fitting.sort((a, b) => Number(b.wild) - Number(a.wild));
    return [...new Map(wildFirst.map(({ cell, wild }) => [`${cell}`, { cell, wild }])).values()];
  }

  /** @type {(tile: string) => Cell[]} */
  cellsFor = (tile) => this.targetsFor(tile).map(({ cell }) => cell);

  /** @type {(index: number) => void} */
  choose(index) {
    this.wildAt = undefined;
    if (!this.swapping) this.held = this.held === index ? undefined : index;
    else if (!this.swapping.delete(index)) this.swapping.add(index);
  }

  /**
   * A WILD is spent only where nothing else would do. It ends the turn, so unless it is advised it is asked about first.
   * @type {(cell: Cell) => void}
   */
  place(cell) {
    this.wildAt = undefined;
    if (!this.tile) return;
    const { legal, marks = [], play } = this.frame;
    const [plain, wild] = [`${this.tile}@${cell}`, `wild:${this.tile}@${cell}`];
    if (marks[0] === wild) play(wild);
    else if (legal.includes(plain) || !legal.includes(wild)) play(plain);
    else {
      this.wildAt = cell;
      announce(WILD_QUESTION);
    }
  }

  spendWild() {
    this.frame.play(`wild:${this.tile}@${this.wildAt}`);
  }

  toggleSwap() {
    this.swapping =
      this.swapping || !this.canSwap ? undefined : new Set(this.held === undefined ? [] : [this.held]);
    this.held = this.wildAt = undefined;
  }

  /** Ends the turn in whichever way has been prepared. */
  finish() {
    const { view, legal, play } = this.frame;
    const marked = view.hand.filter((_, index) => this.swapping?.has(index));
    if (this.swapping) play(`swap:${marked.join('+')}`);
    else play(legal.includes('pass') ? 'pass' : 'done');
  }
}
