// A table: the board, the players, the moves and the buttons, put together.

import { catalog, listingOf } from '../api.js';
import { createHint } from '../coach/hint.js';
import { inPlayersWords, loadGame } from '../games/load.js';
import { replacePlace } from '../lib/address.js';
import { h, redraw } from '../lib/dom.js';
import { randomHex } from '../lib/random.js';
import { loadStyles } from '../lib/styles.js';
import { refreshGames } from '../my-games.js';
import { showInTab } from '../tab.js';
import { clockFace } from '../time.js';
import { button } from '../ui/controls.js';
import { STEP_KEYS, focusBoard, layout, statusLine } from '../ui/layout.js';
import { guideOffer, guidePlace, optionsInForce, showRules } from '../ui/rules.js';
import { footer, goToRematch, pauseButton, seriesScore, takebackButton } from './actions.js';
import { createSender } from './by-link.js';
import { announceReactions, courtesyButtons } from './courtesy.js';
import { confetti, finishCard } from './finish.js';
import { givingUpButtons, mayHandOver } from './giving-up.js';
import { createInvitation } from './invitation.js';
import { gain, moveList, turnsOf } from './moves.js';
import { createNotices } from './notices.js';
import { players, timeLeft } from './players.js';
import { Replay } from './replay.js';
import { createRoll } from './roll.js';
import { Session } from './session.js';
import { statusOf, tell, troubleOf } from './status.js';

const CLOCK_TICK_MS = 250;

/** A link in a message often takes the sentence's full stop or bracket with it. @type {(name: string) => string} */
function tableId(name) {
  const id = name.match(/^[\w-]*[a-z\d]/i)?.[0];
  if (!id) throw new Error('There is no such table.');
  if (id !== name) replacePlace(`t/${id}`);
  return id;
}

/** Redraws whenever the passing of time alone has changed what the table shows. @type {(session: Session) => void} */
function keepTime(session) {
  let shown = '';
  const ticking = setInterval(() => {
    const now = `${clockFace(timeLeft(session, session.state.clocks?.running ?? 0) ?? 0)} ${mayHandOver(session)}`;
    if (now !== shown) redraw();
    shown = now;
  }, CLOCK_TICK_MS);
  session.signal.addEventListener('abort', () => clearInterval(ticking));
}

/** A result stays on the front page until its table has been on show. @type {(session: Session) => void} */
function reportSeeing(session) {
  const report = () => {
    if (session.state.you.unseen && !document.hidden)
      session.connection.send({ type: 'see_result', id: randomHex(12) });
  };
  session.listeners.push((before) => before.you.unseen || report());
  document.addEventListener('visibilitychange', report, { signal: session.signal });
  report();
}

/** All of a state that the player's list of games depends on. @type {(state: Session['state']) => string} */
const asListed = ({ status, view, you, offer, rematch_offer }) =>
  JSON.stringify([status, view.to_move, you.seats, you.unseen, offer, rematch_offer]);

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name, signal }) {
  const id = tableId(name);
  const session = new Session(id, signal);
  await session.ready;
  const [listing, game] = await Promise.all([
    listingOf(session.state.game),
    loadGame(session.state.game),
    loadStyles('finish'),
  ]);
  const notices = createNotices(session, await catalog());
  signal.throwIfAborted();
  const board = game.createBoard();
  const replay = new Replay(session);
  const invitation = createInvitation(session, listing.title);
  const sender = createSender(session);
  const roll = createRoll(session, game);
  const seenEvents = () => (roll.isAwaited() ? session.events.slice(0, -1) : session.events);
  const hint = createHint(session, game, () => {
    roll.reveal();
    return replay.goTo(Infinity);
  });
  const tools = game.createTools?.(session, listing);
  // The guided game takes the player away from the table, so it is never offered beside a clock.
  const guide = () =>
    !session.state.clocks && !session.state.real_table && guidePlace(listing, game, `t/${id}`);
  const rules = () => showRules(listing, game, session.state.options, guide());
  const title = () =>
    `${session.connection.online ? statusOf(session, game).headline : 'Offline'} · ${listing.title}`;
  const lift = () => session.send({ type: 'lift', seat: session.state.you.curtain ?? undefined });

  keepTime(session);
  reportSeeing(session);
  session.listeners.push((before) => {
    const { state } = session;
    tell(session, game, before, seenEvents());
    announceReactions(session, before);
    // On a phone the result stands above the board, and Resign far below it.
    if ((state.view.concession || state.called_off) && before.status !== 'over') scrollTo({ top: 0 });
    showInTab(title());
    if (!state.you.alone && asListed(state) !== asListed(before)) void refreshGames();
    if (before.rematch_offer && state.you.seats.length) void goToRematch(session);
  });

  /** @returns {import('../games/game.js').Frame} */
  function frame() {
    const { view, you, called_off } = session.state;
    const live = !replay.view;
    const marks = session.unsentMove ? [session.unsentMove] : hint.marks();
    return {
      view: replay.view ?? view,
      legal: live && !roll.isAwaited() ? session.legal : [],
      roll: live && roll.isAwaited() ? roll.reveal : undefined,
      names: session.names,
      play: session.play,
      unplay: live && you.takeback === 'turn' ? session.takeBack : undefined,
      marks: live ? marks : [],
      words: live ? hint.reason() : undefined,
      readOnly: !you.seats.length || Boolean(view.winners) || called_off,
      side: you.seats[0],
      curtain: you.curtain ? { name: session.names[you.curtain - 1], lift } : undefined,
    };
  }

  function status() {
    const trouble = troubleOf(session, game);
    if (replay.view && !trouble) {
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
    const { tone, headline, detail } = trouble ?? statusOf(session, game);
    return statusLine(tone, headline, !trouble && roll.isAwaited() ? 'Tap the die to roll it.' : detail);
  }

  function history() {
    // The events are the same for all. The view has what only this screen may know.
    const known = session.state.view.history;
    const turns = turnsOf(seenEvents().map((event, ply) => ({ ...event, text: known[ply] ?? event.text })));
    const current = turns.findLast(({ from }) => from < (replay.ply ?? Infinity));

    const list = moveList({
      game,
      names: session.names,
      turns,
      current,
      note: (turn, next) => [
        turn.to <= session.state.opening && h('small', {}, 'opening'),
        gain(turn, next, session.events),
      ],
      choose: ({ to }) => replay.goTo(to),
    });
    return h('div', { class: 'history card' }, list, replay.controls());
  }

  return {
    title,
    draw() {
      const shown = frame();
      const { options, status: stage } = session.state;
      return layout({
        name: listing.name,
        title: listing.title,
        colours: session.state.colours,
        lead: [players(game, shown.view, session.names, session), status()],
        notices: notices(),
        board: [board.draw(shown), invitation(), confetti(session)],
        move: session.command,
        reword: (reason) => inPlayersWords(reason, game, shown),
        panel: [
          sender(),
          finishCard(session, game, (ply) => replay.goTo(ply)) || seriesScore(session),
          stage !== 'waiting' &&
            h(
              'div',
              { class: 'tools' },
              hint.button(),
              takebackButton(session, game),
              pauseButton(session),
              givingUpButtons(session),
              courtesyButtons(session),
              hint.words(),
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
