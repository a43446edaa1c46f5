// A hint at a table: the coach's turn, shown on the board for as long as the player follows it.

import { announce } from '../announce.js';
import { post } from '../api.js';
import { h } from '../lib/dom.js';
import { icon } from '../ui/art.js';
import { button, problem } from '../ui/controls.js';
import { showBoard } from '../ui/layout.js';
import { Task } from '../ui/task.js';

/** @import { Session } from '../table/session.js' */

/**
 * @param {Session} session
 * @param {import('../games/game.js').Game} game
 * @param {() => unknown} backToGame Leaves an earlier position, where a hint could not be seen.
 */
export function createHint(session, game, backToGame) {
  const asking = new Task();
  /** `line` is the whole game as it would be after the hinted turn. @type {{line: string[], from: number, reason: string} | undefined} */
  let hint;

  async function ask() {
    const { id, view } = session.state;
    /** @type {import('../types.js').Hint} */
    const { actions, reason } = await post(`tables/${id}/hint`, {}, session.signal);
    hint = { line: [...view.history, ...actions], from: view.history.length, reason };
    backToGame();
    showBoard();
    announce(`Hint: ${actions.join(', ')}. ${reason}`);
  }

  function marks() {
    const { history } = session.state.view;
    const followed =
      history.length >= (hint?.from ?? 0) && history.every((action, ply) => hint?.line[ply] === action);
    // A shared screen may by now be somebody else's, or behind its curtain.
    return followed && session.legal.length ? (hint?.line.slice(history.length) ?? []) : [];
  }

  session.listeners.push(() => (asking.problem = undefined));

  return {
    marks,
    button() {
      const { settings, status, you } = session.state;
      const props = { icon: 'hint', disabled: !session.legal.length, 'aria-busy': asking.busy };
      return (
        settings.hints &&
        status === 'playing' &&
        you.seats.length > 0 &&
        button('Hint', () => asking.run(ask), props)
      );
    },
    words: () => [
      problem(asking.problem),
      marks().length > 0 &&
        h(
          'div',
          { class: 'hint' },
          icon('hint'),
          h('div', {}, h('b', { class: 'notation' }, game.notate(marks())), hint?.reason),
        ),
    ],
  };
}
