// What is going on at a table, in words: on the screen, and for screen readers.

import { announce } from '../announce.js';
import { listed, withNames } from '../lib/words.js';
import { playSound } from '../sound.js';

/** @import { Game } from '../games/game.js' */
/** @import { Session, State } from './session.js' */

/** @typedef {{tone: string, headline: string, detail?: string}} Status */

/** More events than this at once are a catching up, and are not told one by one. */
const MOST_TOLD = 20;

/** @type {Record<string, string | undefined>} */
const CONCESSIONS = { resignation: 'resigned', forfeit: 'forfeited' };

/** @type {(session: Session, game: Game) => Status} */
function result({ state: { view, you }, names }, game) {
  const { concession } = view;
  const winners = view.winners ?? [];
  const detail = concession
    ? `${names[concession.seat - 1]} ${CONCESSIONS[concession.cause] ?? 'ran out of time'}.`
    : game.ending?.(view);
  if (!winners.length) return { tone: 'over', headline: 'A draw', detail };
  if (winners.length > 1) {
    return {
      tone: 'over',
      headline: `${listed(winners.map((seat) => names[seat - 1]))} share the win`,
      detail,
    };
  }
  const mine = you.seats.length === 1 && you.seats[0] === winners[0];
  return { tone: 'over', headline: mine ? 'You win!' : `${names[winners[0] - 1]} wins`, detail };
}

/** @type {(session: Session, game: Game) => Status} */
export function statusOf(session, game) {
  const { status, view, you, seats, paused, remark } = session.state;
  if (status === 'over') return result(session, game);
  if (status === 'waiting') return { tone: 'waiting', headline: 'Waiting for players' };
  const mover = Number(view.to_move) - 1;
  const name = session.names[mover];
  if (view.legal.length) {
    return {
      tone: 'yours',
      headline: you.seats.length > 1 ? `${name}, your turn` : 'Your turn',
      detail: game.prompt(view),
    };
  }
  if (seats[mover]?.kind !== 'computer') return { tone: 'waiting', headline: `${name} to play` };
  return {
    tone: 'waiting',
    headline: paused ? 'Paused' : `${name} is playing…`,
    detail: remark ?? undefined,
  };
}

/** Sounds and announces what has changed since `before`. @type {(session: Session, game: Game, before: State) => void} */
export function tell(session, game, before) {
  const { state, events, names } = session;
  const known = before.view.history.length;
  if (events.length < known) announce('The last move was taken back.');
  for (const { text, owner } of events.length - known > MOST_TOLD ? [] : events.slice(known)) {
    const cue = owner && game.cue(text, state.view);
    if (!cue) continue;
    announce(`${names[owner - 1]} ${withNames(cue.words, names)}.`);
    playSound(cue.sound);
  }
  if (state.status === 'over' && before.status !== 'over') playSound('end');
  if (
    state.status !== before.status ||
    (state.view.legal.length && state.view.to_move !== before.view.to_move)
  ) {
    const { headline, detail } = statusOf(session, game);
    announce(state.status === 'over' ? `${headline} ${detail ?? ''}` : headline);
  }
}
