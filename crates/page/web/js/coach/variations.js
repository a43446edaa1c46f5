// The tree of moves that have been tried on the analysis board.

import { h } from '../lib/dom.js';
import { recall, remember } from '../lib/storage.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Game } from '../games/game.js' */
/** @import { PositionView } from '../types.js' */

/** @typedef {{moves: string[], seat?: number}} Step */
/** @typedef {{added: string[], seat?: number, children: Saved[]}} Saved */

/** One position. Its first child is the main line, and `latest` the one that stepping forward follows. */
export class Variation {
  /** @type {Variation[]} */
  children = [];
  /** @type {Variation | undefined} */
  latest;

  /**
   * @param {Step} step All moves from the start, and whose the last is.
   * @param {Variation} [parent]
   */
  constructor({ moves, seat }, parent) {
    this.moves = moves;
    this.seat = seat;
    this.parent = parent;
  }

  /** @type {(step: Step) => Variation} */
  after(step) {
    const known = this.children.find(({ moves }) => moves.at(-1) === step.moves.at(-1));
    const child = known ?? new Variation(step, this);
    if (!known) this.children.push(child);
    return (this.latest = child);
  }

  /** Where a whole game leads. Draws that nobody saw are no steps. @type {(events: PositionView['events']) => Variation} */
  along(events) {
    const moves = events.map(({ text }) => text);
    return events.reduce(
      (position, { text, owner, chance }, ply) =>
        chance && text.endsWith('?')
          ? position
          : position.after({ moves: moves.slice(0, ply + 1), seat: owner ?? undefined }),
      /** @type {Variation} */ (this),
    );
  }

  /** @type {(by: number) => Variation} */
  step(by) {
    if (by < 0 && this.parent) {
      this.parent.latest = this;
      return this.parent.step(by + 1);
    }
    return by > 0 && this.latest ? this.latest.step(by - 1) : this;
  }

  /** @returns {Saved} */
  toJSON() {
    const { seat, children } = this;
    const added = this.moves.slice(this.parent?.moves.length);
    return { added, seat, children: children.map((child) => child.toJSON()) };
  }

  /** @type {(saved: Saved) => void} */
  #regrow({ children }) {
    for (const child of children)
      this.after({ ...child, moves: [...this.moves, ...child.added] }).#regrow(child);
  }

  /** The tree that the board had when it was last at `place`, so that Back and a reload find it again. @type {(place: string) => Variation} */
  static leftAt(place) {
    const root = new Variation({ moves: [] });
    const left = recall('analysis', /** @type {{place?: string, tree?: Saved}} */ ({}));
    if (left.place === place && left.tree) root.#regrow(left.tree);
    return root;
  }

  /** @type {(place: string) => void} */
  leaveAt(place) {
    remember('analysis', { place, tree: this.toJSON() });
  }
}

/** The main line, with each variation in brackets where it branches. @type {(game: Game, from: Variation, current: Variation, choose: (position: Variation) => unknown) => Child} */
export function drawTree(game, from, current, choose) {
  /** @type {(position: Variation) => Child} */
  const move = (position) => {
    const action = position.moves.at(-1) ?? '';
    const { words, picture } = game.token?.(action) ?? { words: action, picture: action };
    const props = {
      type: 'button',
      'aria-label': `Move ${position.moves.length}, ${words}`,
      'aria-current': position === current,
      onclick: () => choose(position),
    };
    const isFirstOfTurn = position.seat !== position.parent?.seat;
    return h('button', props, isFirstOfTurn && h('i', { class: `seat-${position.seat}` }), picture);
  };
  const [main, ...others] = from.children;
  if (!main) return null;
  const branches = others.map((other) =>
    h('span', { class: 'branch' }, move(other), drawTree(game, other, current, choose)),
  );
  return [move(main), branches, drawTree(game, main, current, choose)];
}
