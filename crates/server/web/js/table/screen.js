// A table: the board, the players, the moves and the buttons, put together.

import { listingOf } from '../api.js';
import { createHint } from '../coach/hint.js';
import { inPlayersWords } from '../games/game.js';
import { loadGame } from '../games/load.js';
import { h, redraw } from '../lib/dom.js';
import { button } from '../ui/controls.js';
import { guideOffer, guidePlace, optionsInForce, showRules } from '../ui/rules.js';
import { afterGame, footer, offer, playButtons } from './actions.js';
import { createInvitation } from './invitation.js';
import { gain, moveList, turnsOf } from './moves.js';
import { players } from './players.js';
import { Replay } from './replay.js';
import { Session } from './session.js';
import { STEP_KEYS, focusBoard, layout, statusLine } from '../ui/layout.js';
import { statusOf, tell } from './status.js';

const CLOCK_TICK_MS = 250;

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name: id, signal }) {
  const session = new Session(id, signal);
  await session.ready;
  const [listing, game] = await Promise.all([listingOf(session.state.game), loadGame(session.state.game)]);
  const board = game.createBoard();
  const replay = new Replay(session);
  const invitation = createInvitation(session, listing.title);
  const hint = createHint(session, game, () => replay.goTo(Infinity));
  const tools = game.createTools?.(session, listing);
  // The guided game takes the player away from the table, so it is never offered beside a clock.
  const guide = () => !session.state.clocks && guidePlace(listing, game, `t/${id}`);
  const rules = () => showRules(listing, game, session.state.options, guide());
  const title = () => `${statusOf(session, game).headline} · ${listing.title}`;

  session.listeners.push((before) => {
    tell(session, game, before);
    // On a phone the result stands above the board, and Resign far below it.
    if (session.state.view.concession && before.status !== 'over') scrollTo({ top: 0 });
    // A tab in the background is not redrawn, and its title is how a player learns of their turn.
    document.title = title();
  });
  const ticking = setInterval(() => session.state.clocks?.running && redraw(), CLOCK_TICK_MS);
  signal.addEventListener('abort', () => clearInterval(ticking));

  /** @returns {import('../games/game.js').Frame} */
  function frame() {
    const { view, you } = session.state;
    const live = !replay.view;
    return {
      view: replay.view ?? view,
      legal: live ? session.legal : [],
      names: session.names,
      play: session.play,
      unplay: live && you.takeback === 'turn' ? session.takeBack : undefined,
      marks: live ? hint.marks() : [],
      readOnly: !you.seats.length || Boolean(view.winners),
      side: you.seats[0],
      shared: you.seats.length > 1 && !view.winners,
    };
  }

  function status() {
    const { online, failure } = session.connection;
    if (failure) return statusLine('offline', 'Disconnected', failure);
    if (!online) return statusLine('offline', 'Reconnecting…', 'Your game is safe.');
    if (replay.view) {
      const label =
        session.state.status === 'over'
          ? 'Back to the end'
          : `Back to ${session.legal.length ? 'your turn' : 'the game'}`;
      return statusLine(
        'waiting',
        'An earlier position',
        button(label, () => replay.goTo(Infinity), { class: 'link' }),
      );
    }
    const { tone, headline, detail } = statusOf(session, game);
    return statusLine(tone, headline, detail);
  }

  function history() {
    const turns = turnsOf(session.events);
    const current = turns.findLast(({ from }) => from < (replay.ply ?? Infinity));

    const list = moveList({
      game,
      names: session.names,
      turns,
      current,
      note: (turn, next) => gain(turn, next, session.events),
      choose: ({ to }) => replay.goTo(to),
    });
    return h('div', { class: 'history card' }, list, replay.controls());
  }

  return {
    title,
    draw() {
      const shown = frame();
      const [drawn, curtained] = [board.draw(shown), board.isCurtained?.()];
      const { options, status: stage } = session.state;
      return layout({
        name: listing.name,
        title: listing.title,
        lead: [players(game, shown.view, session.names, session), status()],
        notices: offer(session),
        board: [drawn, invitation()],
        move: session.command,
        reword: (reason) => inPlayersWords(reason, game, shown),
        panel: [
          afterGame(session),
          stage !== 'waiting' &&
            h(
              'div',
              { class: 'tools' },
              hint.button(curtained),
              playButtons(session, game),
              !curtained && hint.words(),
              tools?.(),
            ),
          stage !== 'over' && guideOffer(listing, guide()),
          optionsInForce(listing, options),
          history(),
          footer(session, rules),
        ],
      });
    },

    press(key) {
      if (board.press(key)) {
        focusBoard();
        return true;
      }
      // A player's arrows belong to the board, also while they wait for their turn.
      const isPlaying = session.state.status === 'playing' && session.state.you.seats.length > 0;
      const step = isPlaying && !replay.view && key.startsWith('Arrow') ? undefined : STEP_KEYS[key];
      if (step) void replay.step(step);
      else if (key === '?') rules();
      return Boolean(step) || key === '?';
    },
  };
}
