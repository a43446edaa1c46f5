// Rolling one's own die. The table has rolled it already, so the page only keeps it from sight until it is tapped.

import { prefs } from '../prefs.js';
import { tellEvent } from './status.js';

/** @import { Game } from '../games/game.js' */
/** @import { Session } from './session.js' */

/** @type {(session: Session, game: Game) => {isAwaited: () => boolean, reveal: () => void}} */
export function createRoll(session, game) {
  /** The game up to the last roll that has been seen. */
  let seen = '';
  const isRoll = game.isRoll ?? (() => false);
  const upToRoll = ({ history } = session.state.view) =>
    history.slice(0, history.findLastIndex(isRoll) + 1).join();

  function isAwaited() {
    const isFresh = isRoll(session.events.at(-1)?.text ?? '') && seen !== upToRoll();
    return isFresh && prefs.die === 'tap' && !session.state.real_table && session.legal.length > 0;
  }

  function reveal() {
    if (!isAwaited()) return;
    seen = upToRoll();
    tellEvent(session, game, session.events[session.events.length - 1]);
  }

  // Taking a move back does not put the die back in the cup.
  session.listeners.push((before) => {
    if (before.view.legal.length && !isRoll(before.view.history.at(-1) ?? '')) seen = upToRoll(before.view);
  });
  return { isAwaited, reveal };
}
