// What a player can do at a table besides moving.

import { request } from '../api.js';
import { h } from '../lib/dom.js';
import { listed } from '../lib/words.js';
import { setPrefs } from '../prefs.js';
import { navigate } from '../navigation.js';
import { hasServer } from '../transport.js';
import { button, linkButton, segments } from '../ui/controls.js';
import { confirmFirst, openDialog } from '../ui/dialog.js';
import { focusBoard, notice } from '../ui/layout.js';
import { share } from './invitation.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Game } from '../games/game.js' */
/** @import { Session } from './session.js' */

/** A game begun in the terminal is for the owner alone, and has no link to share. */
const TERMINAL_PREFIX = 'local-';
const PACES = Object.entries({ 0: 'Instant', 300: 'Fast', 700: 'Normal', 1500: 'Slow' }).reverse();

/** Goes to the table that follows this one, making it if nobody has. @type {(session: Session, rotate: boolean) => Promise<void>} */
export async function playAgain(session, rotate) {
  if (!session.state.rematch) await session.send('rematch', { rotate });
  if (session.state.rematch) await navigate(`t/${session.state.rematch}`);
}

/** @type {(session: Session) => void} */
const confirmResignation = (session) =>
  confirmFirst({ title: 'Resign this game?', no: 'Play on', yes: 'Resign', icon: 'flag' }, () =>
    session.send('resign'),
  );

/** @type {(session: Session) => Promise<void>} */
async function download({ state: { id, game } }) {
  const href = URL.createObjectURL(await (await request(`tables/${id}/record`)).blob());
  Object.assign(document.createElement('a'), {
    href,
    download: `parlour-${game}-${id.slice(0, 8)}.json`,
  }).click();
}

/** A request for a takeback, as the asker or the others see it. @type {(session: Session) => Child} */
export function offer(session) {
  const { names, state } = session;
  if (!state.offer) return null;
  const { seat, ply, waiting } = state.offer;
  /** @type {(accept: boolean) => () => unknown} */
  const answer = (accept) => () => session.send('answer', { accept, ply });
  const mine = waiting.some((each) => state.you.seats.includes(each));
  const words = mine
    ? `${names[seat - 1]} asks to take a move back.`
    : `Waiting for ${listed(waiting.map((each) => names[each - 1]))} to allow a takeback.`;
  const buttons = mine
    ? [button('Decline', answer(false)), button('Allow', answer(true), { class: 'primary' })]
    : state.you.seats.includes(seat) && button('Withdraw', answer(false));
  return notice(words, buttons);
}

/** @type {(session: Session) => Child} */
export function afterGame(session) {
  const { status, you, rematch, game, id } = session.state;
  if (status !== 'over') return null;
  const involved = you.host || you.seats.length > 0;
  const label = rematch ? `${you.seats.length ? 'Join' : 'Watch'} the rematch` : 'Rematch';
  return h(
    'div',
    { class: 'row fill' },
    (involved || rematch) &&
      button(label, () => playAgain(session, true), { class: 'primary', icon: 'again' }),
    session.events.some(({ chance }) => !chance) && linkButton('Review', `review/${id}`, { icon: 'graph' }),
    linkButton('New game', `new/${game}`),
  );
}

/** @type {(session: Session, game: Game) => Child} */
export function playButtons(session, game) {
  const { status, you, settings, paused } = session.state;
  const playing = status === 'playing';
  if (!you.seats.length) {
    const toggle = () => session.send('pace', { paused: !paused });
    return (
      playing &&
      session.alone &&
      button(paused ? 'Resume' : 'Pause', toggle, { key: 'pause', icon: paused ? 'play' : 'stop' })
    );
  }
  const label = game.takeback ?? 'Takeback';
  const takeBack = () => {
    focusBoard();
    return session.takeBack();
  };
  return [
    (settings.takebacks || you.takeback) &&
      (playing || you.takeback) &&
      button(label, takeBack, {
        icon: 'undo',
        disabled: !you.takeback || Boolean(session.state.offer),
      }),
    playing && button('Resign', () => confirmResignation(session), { icon: 'flag' }),
  ];
}

/** @type {(session: Session) => void} */
function choosePace(session) {
  /** @type {(value: string) => unknown} */
  const set = (value) => {
    setPrefs({ pace: Number(value) });
    return session.send('pace', { pace_ms: Number(value) });
  };
  openDialog('Pace', () =>
    segments('How fast the computer moves', PACES, String(session.state.settings.pace_ms), set),
  );
}

/** @type {(session: Session, showRules: () => void) => Child} */
export function footer(session, showRules) {
  const { id, seats, you } = session.state;
  const paced = you.host && session.alone && seats.some(({ kind }) => kind === 'computer');
  const showShare = () =>
    openDialog('Share this table', () => [
      h('p', {}, 'Anybody with this link can watch.'),
      share(session.state),
    ]);
  const { watchers } = session.presence;
  return h(
    'div',
    { class: 'table-footer' },
    button('Rules', showRules, { icon: 'book', class: 'bare' }),
    hasServer &&
      !id.startsWith(TERMINAL_PREFIX) &&
      button('Share', showShare, { icon: 'link', class: 'bare' }),
    button('Export', () => session.command.run(() => download(session)), { icon: 'download', class: 'bare' }),
    paced && button('Pace', () => choosePace(session), { icon: 'computer', class: 'bare' }),
    watchers > 0 && !session.alone && h('small', {}, `${watchers} watching`),
  );
}
