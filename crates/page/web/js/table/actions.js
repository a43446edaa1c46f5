// What a player can do at a table besides moving and giving up.

import { request } from '../api.js';
import { classes, h } from '../lib/dom.js';
import { download } from '../lib/download.js';
import { counted } from '../lib/words.js';
import { navigate } from '../navigation.js';
import { setPrefs } from '../prefs.js';
import { hasServer } from '../transport.js';
import { button, linkButton, segments } from '../ui/controls.js';
import { openDialog } from '../ui/dialog.js';
import { focusBoard } from '../ui/layout.js';
import { reasonOf } from '../ui/task.js';
import { shareCopy } from './by-link.js';
import { shareTable } from './invitation.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Game } from '../games/game.js' */
/** @import { Session } from './session.js' */

/** A game begun in the terminal is for the owner alone, and has no link to share. */
const TERMINAL_PREFIX = 'local-';
const PACES = Object.entries({ 0: 'Instant', 300: 'Fast', 700: 'Normal', 1500: 'Slow' }).reverse();

/** Goes to the table that follows this one, once there is one. @type {(session: Session) => Promise<void>} */
export async function goToRematch({ state: { rematch }, signal }) {
  if (rematch && !signal.aborted) await navigate(`t/${rematch}`);
}

/** @type {(session: Session) => Promise<void>} */
async function exportRecord({ state: { id, game } }) {
  download(await (await request(`tables/${id}/record`)).blob(), `parlour-${game}-${id.slice(0, 8)}.json`);
}

/** @type {(session: Session) => Child} */
function rematchButton(session) {
  const { you, rematch, rematch_offer } = session.state;
  const props = { class: 'primary', icon: 'again' };
  if (rematch)
    return button(`${you.seats.length ? 'Join' : 'Watch'} the rematch`, () => goToRematch(session), props);
  const offer = () => session.send({ type: 'offer_rematch' }).then(() => goToRematch(session));
  const mayOffer = you.rematch && (you.alone || you.seats.length > 0);
  return mayOffer && button('Rematch', offer, { ...props, disabled: Boolean(rematch_offer) });
}

/** @type {(session: Session) => Child} */
export function afterGame(session) {
  const { status, called_off, game, id } = session.state;
  const isKnown = !session.state.real_table || session.state.view.seat !== null;
  const wasPlayed = !called_off && isKnown && session.events.some(({ chance }) => !chance);
  return (
    status === 'over' &&
    h(
      'div',
      { class: 'row fill' },
      rematchButton(session),
      wasPlayed && linkButton('Review', `review/${id}`, { icon: 'graph' }),
      linkButton('New game', `new/${game}`),
    )
  );
}

/** The running score across rematches. @type {(session: Session) => Child} */
export const seriesScore = ({ state: { series }, names }) =>
  series &&
  h(
    'p',
    { class: 'series' },
    h('small', {}, `After ${counted(series.games, 'game')}`),
    series.wins.map((wins, index) => h('span', {}, ` ${names[index]} `, h('b', {}, wins))),
  );

/** A takeback that is not possible can still be pressed, and then says why. @type {(session: Session, game: Game) => Child} */
export function takebackButton(session, game) {
  const { status, you, settings, offer } = session.state;
  const isOffered = you.takeback || (settings.takebacks && status === 'playing' && you.seats.length > 0);
  const words = reasonOf(you.takeback_words);
  function takeBack() {
    focusBoard();
    return you.takeback ? session.takeBack() : (session.command.problem = words);
  }
  const props = {
    icon: 'undo',
    title: words,
    class: classes('', { unavailable: !you.takeback }),
    disabled: Boolean(offer),
  };
  return isOffered && button(game.takeback ?? 'Takeback', takeBack, props);
}

/** For a game among computers. @type {(session: Session) => Child} */
export function pauseButton(session) {
  const { status, you, paused } = session.state;
  const toggle = () => session.send({ type: 'pace', paused: !paused });
  return (
    status === 'playing' &&
    you.alone &&
    !you.seats.length &&
    button(paused ? 'Resume' : 'Pause', toggle, { key: 'pause', icon: paused ? 'play' : 'stop' })
  );
}

/** @type {(session: Session) => void} */
function choosePace(session) {
  /** @type {(value: string) => unknown} */
  const set = (value) => {
    setPrefs({ pace: Number(value) });
    return session.send({ type: 'pace', pace_ms: Number(value) });
  };
  openDialog('Pace', () =>
    segments('How fast the computer moves', PACES, String(session.state.settings.pace_ms), set),
  );
}

/** @type {(session: Session, showRules: () => void) => Child} */
export function footer(session, showRules) {
  const { id, seats, you } = session.state;
  const paced = you.alone && seats.some(({ kind }) => kind === 'computer');
  const showShare = () =>
    openDialog('Share this table', () => [
      h('p', {}, 'Anybody with this link can watch.'),
      shareTable(session.state),
    ]);
  const { watchers } = session.presence;
  return h(
    'div',
    { class: 'table-footer' },
    button('Rules', showRules, { icon: 'book', class: 'bare' }),
    !id.startsWith(TERMINAL_PREFIX) &&
      button('Share', hasServer ? showShare : () => session.command.run(() => shareCopy(session)), {
        icon: 'link',
        class: 'bare',
      }),
    button('Export', () => session.command.run(() => exportRecord(session)), {
      icon: 'download',
      class: 'bare',
    }),
    paced && button('Pace', () => choosePace(session), { icon: 'computer', class: 'bare' }),
    watchers > 0 && !you.alone && h('small', {}, `${watchers} watching`),
  );
}
