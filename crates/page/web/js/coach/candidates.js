// The ranked turns of one position: asked for quickly first, and then with more and more thought.

import { post } from '../api.js';
import { classes, h, redraw } from '../lib/dom.js';
import { button } from '../ui/controls.js';
import { reasonOf } from '../ui/task.js';

/** @import { Listing } from '../api.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Game } from '../games/game.js' */
/** @import { Start } from '../games/position.js' */
/** @import { Analysis, Columns, Depth, Rank, RankedTurn } from '../types.js' */

/** @type {Depth[]} */
const DEPTHS = ['glance', 'usual', 'deep'];

/** What is known of one position. It is kept, so that stepping back shows it at once. */
export class Findings {
  /** @type {Analysis | undefined} */
  analysis;
  /** Where the solver scores each column. @type {Columns | undefined} */
  columns;
  /** How the turn that led here ranks, in words. @type {Rank | undefined} */
  rank;
  /** @type {string | undefined} */
  failure;
  #depth = 0;

  get isFinal() {
    return Boolean(this.failure) || this.#depth === DEPTHS.length || Boolean(this.analysis?.exact);
  }

  /**
   * @param {Listing} listing
   * @param {Start & {moves: string}} asked
   * @param {boolean} mayMove Whether a seat is to move whose choices are known.
   * @param {AbortSignal} stop
   */
  async sharpen(listing, asked, mayMove, stop) {
    this.failure = undefined;
    const deepen = async () => {
      this.analysis = await post('candidates', { ...asked, depth: DEPTHS[this.#depth] }, stop);
      this.#depth += 1;
      redraw();
    };
    try {
      if (mayMove && !this.analysis) await deepen();
      if (listing.traits.solvable) this.columns ??= await post('analysis', asked, stop);
      redraw();
      if (asked.moves) this.rank ??= await post('rank', asked, stop);
      redraw();
      while (mayMove && !this.isFinal) await deepen();
    } catch (error) {
      if (!stop.aborted) this.failure = reasonOf(error);
    }
    redraw();
  }
}

/** Only what is proven is certain. @type {(candidate: RankedTurn) => string} */
function chanceOf({ chance, exact }) {
  const rounded = Math.round(chance);
  return `${exact ? rounded : Math.min(99, Math.max(1, rounded))}%`;
}

/**
 * @param {Game} game
 * @param {Findings} findings
 * @param {{shown: RankedTurn | undefined, show: (turn: RankedTurn) => unknown, play: (turn: RankedTurn) => unknown}} act
 * @returns {Child}
 */
export function candidateList(game, { analysis, isFinal }, { shown, show, play }) {
  const rows = analysis?.candidates.map((turn) => {
    const { actions, error, points, reason } = turn;
    return h(
      'li',
      { key: `${actions}`, class: classes('', { shown: turn === shown }) },
      h(
        'button',
        { type: 'button', class: 'candidate', 'aria-pressed': turn === shown, onclick: () => show(turn) },
        h(
          'span',
          { class: 'chance' },
          h('b', {}, chanceOf(turn)),
          error >= 0.5 && h('small', {}, `±${Math.round(error)}`),
        ),
        h(
          'span',
          { class: 'notation' },
          game.notate(actions, true),
          points > 0 && h('b', { class: 'gain' }, `+${points}`),
        ),
        h('small', { class: 'reason' }, game.localise?.(reason) ?? reason),
      ),
      turn === shown && button('Play it', () => play(turn), { icon: 'play' }),
    );
  });
  return (
    rows && h('ol', { class: 'candidates card', 'aria-label': 'The best turns', 'aria-busy': !isFinal }, rows)
  );
}
