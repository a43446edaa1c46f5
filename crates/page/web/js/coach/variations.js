// The tree of moves that have been tried on the analysis board.

import { h } from '../lib/dom.js';

/** @import { Child } from '../lib/dom.js' */

/** One position. Its first child is the main line, and `latest` the one that stepping forward follows. */
export class Variation {
  /** @type {Variation[]} */
  children = [];
  /** @type {Variation | undefined} */
  latest;

  /**
   * @param {string[]} moves
   * @param {Variation} [parent]
   */
  constructor(moves, parent) {
    this.moves = moves;
    this.parent = parent;
  }

  /** @type {(move: string) => Variation} */
  after(move) {
    const known = this.children.find(({ moves }) => moves.at(-1) === move);
    const child = known ?? new Variation([...this.moves, move], this);
    if (!known) this.children.push(child);
    return (this.latest = child);
  }

  /** @type {(by: number) => Variation} */
  step(by) {
    if (by < 0 && this.parent) {
      this.parent.latest = this;
      return this.parent.step(by + 1);
    }
    return by > 0 && this.latest ? this.latest.step(by - 1) : this;
  }
}

/** The main line, with each variation in brackets where it branches. @type {(from: Variation, current: Variation, choose: (position: Variation) => unknown) => Child} */
export function drawTree(from, current, choose) {
  /** @type {(position: Variation) => Child} */
  const move = (position) => {
    const { length } = position.moves;
    const label = `Move ${length}, column ${position.moves.at(-1)}`;
    const props = {
      type: 'button',
      'aria-label': label,
      'aria-current': position === current,
      onclick: () => choose(position),
    };
    return h('button', props, h('i', { class: `seat-${2 - (length % 2)}` }), position.moves.at(-1));
  };
  const [main, ...others] = from.children;
  if (!main) return null;
  const branches = others.map((other) =>
    h('span', { class: 'branch' }, move(other), drawTree(other, current, choose)),
  );
  return [move(main), branches, drawTree(main, current, choose)];
}
