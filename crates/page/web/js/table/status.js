// What is going on at a table, in words: on the screen, and for screen readers.

import { announce } from '../announce.js';
import { listed, withNames } from '../lib/words.js';
import { prefs } from '../prefs.js';
import { playSound } from '../sound.js';
import { button } from '../ui/controls.js';
import { askToLink } from '../ui/link-device.js';
import { showSettings } from '../ui/settings.js';
import { hasLeft, isWinner } from './players.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Game } from '../games/game.js' */
/** @import { Session, State } from './session.js' */

/** @typedef {{tone: string, headline: string, detail?: Child}} Status */

/** More events than this at once are a catching up, and are not told one by one. */
const MOST_TOLD = 20;

/** @type {Record<string, string | undefined>} */
const CONCESSIONS = { resignation: 'resigned', forfeit: 'forfeited' };

/** @type {(session: Session, game: Game) => Status & {detail?: string}} */
function result({ state, names }, game) {
  const { view, you, called_off } = state;
  const { concession } = view;
  const tone = 'over';
  if (called_off) return { tone, headline: 'Called off', detail: 'Nobody wins, and nobody loses.' };
  const named = (/** @type {number[]} */ seats) => listed(seats.map((seat) => names[seat - 1]));
  const ending = concession
    ? `${names[concession.seat - 1]} ${CONCESSIONS[concession.cause] ?? 'ran out of time'}.`
    : game.ending?.(view);
  const detail =
    you.left.length && !you.seats.length ? 'You left this game, so it counts as your loss.' : ending;
  if (!view.winners?.length) return { tone, headline: 'A draw', detail };
  const winners = view.winners.filter((seat) => isWinner(state, seat));
  if (!winners.length) {
    return {
      tone,
      headline: 'The computer wins',
      detail: `It played on for ${named(view.winners)}, who had left.`,
    };
  }
  if (winners.length > 1) return { tone, headline: `${named(winners)} share the win`, detail };
  const mine = you.seats.length === 1 && you.seats[0] === winners[0];
  return { tone, headline: mine ? 'You win!' : `${named(winners)} wins`, detail };
}

/** For somebody without a seat among other people. @type {(state: State) => Child} */
function onlooking({ you }) {
  if (you.seats.length || you.alone) return undefined;
  if (you.left.length) return 'You are watching. A computer plays your seat.';
  return ['You are watching. ', button('Is this your game?', () => askToLink(), { class: 'link' })];
}

/** @type {(session: Session, seat: number) => Child} */
function absence({ state: { clocks, by_link }, presence, names }, seat) {
  if (by_link?.includes(seat)) return `Send ${names[seat - 1]} the link, and open the one that comes back.`;
  if (presence.connected.includes(seat)) return undefined;
  const offer = prefs.notify !== 'always' && button('Notify me', showSettings, { class: 'link' });
  return clocks?.running === seat
    ? `${names[seat - 1]} is not connected, and their clock is running.`
    : [`${names[seat - 1]} is away. The game keeps if you close this page. `, offer];
}

/** How the game stands. @type {(session: Session, game: Game) => Status} */
export function statusOf(session, game) {
  const { state } = session;
  const { status, view, you, seats, paused, remark } = state;
  if (status === 'over') return result(session, game);
  if (status === 'waiting') {
    const detail = (you.host || you.seats.length > 0) && 'The invitation stays open if you close this page.';
    return { tone: 'waiting', headline: 'Waiting for players', detail };
  }
  const mover = state.entering ?? Number(view.to_move);
  const name = session.names[mover - 1];
  if (state.entering) return { tone: 'yours', headline: `${name}’s turn`, detail: game.prompt(view) };
  if (view.legal.length || you.curtain) {
    return {
      tone: 'yours',
      headline: you.seats.length > 1 ? `${name}, your turn` : 'Your turn',
      detail: you.curtain ? 'Show your tiles when nobody else is looking.' : game.prompt(view),
    };
  }
  if (seats[mover - 1]?.kind !== 'computer') {
    return {
      tone: 'waiting',
      headline: `${name} to play`,
      detail: onlooking(state) ?? absence(session, mover),
    };
  }
  const playing = hasLeft(state, mover) ? `A computer plays for ${name}…` : `${name} is playing…`;
  return { tone: 'waiting', headline: paused ? 'Paused' : playing, detail: onlooking(state) ?? remark };
}

/** What being cut off means for the clocks, which do not know of it. @type {(state: State) => string} */
function stakes({ status, clocks, you }) {
  if (status !== 'playing' || !you.seats.length) return '';
  if (!clocks) return 'The game is saved.';
  return you.seats.includes(Number(clocks.running))
    ? 'Your clock is still running!'
    : 'The clocks do not stop.';
}

/** What stands between the player and the game, if anything does. @type {(session: Session, game: Game) => Status | undefined} */
export function troubleOf({ connection: { online, failure }, sending, state }, game) {
  if (failure) return { tone: 'offline', headline: 'Disconnected', detail: failure };
  const move = sending?.type === 'act' && sending.action;
  if (online)
    return sending && { tone: 'sending', headline: 'Sending…', detail: move && game.notate([move]) };
  const unsent = sending ? `Your ${move ? 'move' : 'request'} will be sent when you are back. ` : '';
  return { tone: 'offline', headline: 'Offline. Reconnecting…', detail: unsent + stakes(state) };
}

/** @type {(session: Session, game: Game, event: import('./session.js').Played) => void} */
export function tellEvent({ state, names }, game, { text, owner }) {
  const cue = owner && game.cue(text, state.view);
  if (!cue) return;
  announce(`${names[owner - 1]} ${withNames(cue.words, names)}.`);
  playSound(cue.sound);
}

/** Sounds and announces what has changed since `before`, as far as `events` go. @type {(session: Session, game: Game, before: State, events: Session['events']) => void} */
export function tell(session, game, before, events) {
  const { state } = session;
  const known = before.view.history.length;
  if (session.events.length < known) announce('The last move was taken back.');
  if (events.length - known <= MOST_TOLD)
    for (const event of events.slice(known)) tellEvent(session, game, event);
  const isNewStage = state.status !== before.status;
  const isNewTurn =
    state.view.to_move !== before.view.to_move && state.you.seats.includes(Number(state.view.to_move));
  if (isNewStage && state.status === 'over') {
    const { headline, detail = '' } = result(session, game);
    playSound('end');
    announce(`${headline} ${detail}`);
  } else if (isNewStage || isNewTurn) announce(statusOf(session, game).headline);
}
