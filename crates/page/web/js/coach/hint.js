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
    const { actions, reason: words } = await post(`tables/${id}/hint`, {}, session.signal);
    hint = { line: [...view.history, ...actions], from: view.history.length, reason: words };
    backToGame();
    showBoard();
    announce(`Hint: ${actions.join(', ')}. ${words}`);
  }

  function marks() {
    const { history } = session.state.view;
    const followed =
      history.length >= (hint?.from ?? 0) && history.every((action, ply) => hint?.line[ply] === action);
    // A shared screen may by now be somebody else's, or behind its curtain.
    return followed && session.legal.length ? (hint?.line.slice(history.length) ?? []) : [];
  }

  /** It speaks of the position in which it was asked for, and of the whole turn. */
  const reason = () =>
    marks().length && session.state.view.history.length === hint?.from ? hint.reason : undefined;
  /** @type {(words: string) => string} */
  const localised = (words) => game.localise?.(words) ?? words;

  session.listeners.push(() => (asking.problem = undefined));

  return {
    marks,
    reason,
    button() {
      const { settings, status, you, view } = session.state;
      const mayAsk = session.legal.length > 0 && view.to_move === view.seat;
      const props = { icon: 'hint', disabled: !mayAsk, 'aria-busy': asking.busy };
      return (
        settings.hints &&
        (view.seat !== null || you.curtain !== null) &&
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
          h(
            'div',
            {},
            h('b', { class: 'notation' }, game.notate(marks(), true)),
            localised(reason() ?? 'That finishes the hinted turn.'),
          ),
        ),
    ],
  };
}
