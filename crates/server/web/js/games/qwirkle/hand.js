// What the player is doing with their tiles: holding one, marking some to swap, or using a WILD.

import { placementOf, swappedBy } from './tiles.js';

/** @import { Frame } from '../game.js' */
/** @import { QwirkleView } from './index.js' */
/** @import { Cell } from './tiles.js' */

export class Hand {
  /** The held tile's place on the rack. @type {number | undefined} */
  held;
  /** The places of the tiles to swap, while swapping. @type {Set<number> | undefined} */
  swapping;
  wild = false;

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

  get canUseWild() {
    return this.frame.legal.some((action) => action.startsWith('wild:'));
  }

  /** The cells where a tile may go; with no tile, where any may. @type {(tile?: string) => Cell[]} */
  cellsFor(tile) {
    const placements = this.swapping ? [] : this.frame.legal.flatMap((action) => placementOf(action) ?? []);
    const fitting = placements.filter((each) => each.wild === this.wild && (!tile || each.tile === tile));
    return [...new Map(fitting.map(({ cell }) => [`${cell}`, cell])).values()];
  }

  /** @type {(index: number) => void} */
  choose(index) {
    if (!this.swapping) this.held = this.held === index ? undefined : index;
    else if (!this.swapping.delete(index)) this.swapping.add(index);
  }

  /** @type {(cell: Cell) => void} */
  place(cell) {
    if (this.tile) this.frame.play(`${this.wild ? 'wild:' : ''}${this.tile}@${cell}`);
  }

  toggleSwap() {
    this.swapping =
      this.swapping || !this.canSwap ? undefined : new Set(this.held === undefined ? [] : [this.held]);
    this.held = undefined;
  }

  toggleWild() {
    this.wild = !this.wild && this.canUseWild;
  }

  /** Ends the turn in whichever way has been prepared. */
  finish() {
    const { view, legal, play } = this.frame;
    const marked = view.hand.filter((_, index) => this.swapping?.has(index));
    if (this.swapping) play(`swap:${marked.join('+')}`);
    else play(legal.includes('pass') ? 'pass' : 'done');
  }
}
