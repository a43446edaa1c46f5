// Four-in-a-Row's own buttons: Reset, Random play, a thousand games, and the look and size of the board.

import { post } from '../../api.js';
import { redraw } from '../../lib/dom.js';
import { navigate } from '../../navigation.js';
import { reducedMotion } from '../../prefs.js';
import { button, problem } from '../../ui/controls.js';
import { confirmFirst, isDialogOpen } from '../../ui/dialog.js';
import { Task } from '../../ui/task.js';
import { showPickers } from './pickers.js';
import { showStatistics } from './statistics.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Session } from '../../table/session.js' */

/** Long enough to watch a token slide and fall. */
const RANDOM_PLAY_MS = 850;

/** @type {(session: Session, listing: import('../../api.js').Listing) => () => Child} */
export function createTools(session, listing) {
  const resetting = new Task();
  let timer = 0;

  function stop() {
    clearInterval(timer);
    timer = 0;
    redraw();
  }

  function playOne() {
    const { legal, state } = session;
    if (state.status === 'over' || isDialogOpen()) stop();
    else if (legal.length) void session.playAtRandom(legal[Math.floor(Math.random() * legal.length)]);
  }

  function start() {
    timer = setInterval(playOne, reducedMotion() ? RANDOM_PLAY_MS / 3 : RANDOM_PLAY_MS);
    playOne();
  }

  const askFirst = () =>
    confirmFirst(
      {
        title: 'Play at random?',
        words: 'Your tokens will fall in random columns until you press Stop. These moves count.',
        no: 'Play on',
        yes: 'Play at random',
      },
      start,
    );

  async function startAgain() {
    /** @type {import('../../types.js').Created} */
    const { id } = await post(`tables/${session.state.id}/reset`, {});
    await navigate(`t/${id}`);
  }

  function reset() {
    stop();
    confirmFirst(
      {
        title: 'Start again?',
        words: 'This game stays in your list, as it stands.',
        no: 'Keep this game',
        yes: 'Start again',
        icon: 'again',
      },
      () => resetting.run(startAgain),
    );
  }

  session.signal.addEventListener('abort', stop);

  return () => {
    const { state, events } = session;
    const alone = session.alone && !state.by_link;
    const random = timer
      ? button('Stop', stop, { key: 'random', icon: 'stop', 'aria-pressed': true })
      : button('Random play', alone ? start : askFirst, { key: 'random', icon: 'shuffle' });
    return [
      alone && button('Reset', reset, { icon: 'again', disabled: !events.length }),
      state.you.seats.length > 0 && state.status === 'playing' && random,
      button('Play 1,000 games', () => showStatistics(state), { icon: 'chart' }),
      button('Colours and size', () => showPickers(session, listing), { icon: 'palette' }),
      problem(resetting.problem),
    ];
  };
}
