// Four-in-a-Row's own buttons: Reset, Random play, a thousand games, and the look and size of the board.

import { redraw } from '../../lib/dom.js';
import { reducedMotion } from '../../prefs.js';
import { playAgain } from '../../table/actions.js';
import { button } from '../../ui/controls.js';
import { confirmFirst } from '../../ui/dialog.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Session } from '../../table/session.js' */

/** Long enough to watch a token slide and fall. */
const RANDOM_PLAY_MS = 850;

/** Whether the table that is about to open should go on with random play. */
let carriedOver = false;

/** @type {(session: Session) => () => Child} */
export function createTools(session) {
  let timer = 0;

  function stop() {
    clearInterval(timer);
    timer = 0;
    redraw();
  }

  function playOne() {
    const { legal, state } = session;
    if (state.status === 'over') stop();
    else if (legal.length) void session.play(legal[Math.floor(Math.random() * legal.length)]);
  }

  function start() {
    carriedOver = session.state.status === 'over';
    if (carriedOver) return void playAgain(session, false);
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

  const showStatistics = async () => (await import('./statistics.js')).showStatistics(session.state);
  const showPickers = async () => (await import('./pickers.js')).showPickers(session);

  session.signal.addEventListener('abort', stop);
  if (carriedOver) start();

  return () => {
    const { alone, state, events } = session;
    const random = timer
      ? button('Stop', stop, { key: 'random', icon: 'stop', 'aria-pressed': true })
      : button('Random play', alone ? start : askFirst, { key: 'random', icon: 'shuffle' });
    return [
      alone && button('Reset', () => playAgain(session, false), { icon: 'again', disabled: !events.length }),
      state.you.seats.length > 0 && (alone || state.status === 'playing') && random,
      button('Play 1,000 games', showStatistics, { icon: 'chart' }),
      button('Colours and size', showPickers, { icon: 'palette' }),
    ];
  };
}
