// The ways out of a game before its end. Each asks first, and names whom it concerns when it asks.

import { h } from '../lib/dom.js';
import { button, segments } from '../ui/controls.js';
import { closeDialog, confirmFirst, openDialog } from '../ui/dialog.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Session } from './session.js' */

/** @type {(session: Session, command: import('../types.js').Command) => () => unknown} */
const closeAndSend = (session, command) => () => {
  closeDialog();
  return session.send(command);
};

/** Where others would play on, giving up is leaving. @type {(session: Session) => void} */
function askToGiveUp(session) {
  const { names, state } = session;
  const { seats, leaves } = state.you;
  let seat = seats.find((each) => each === state.view.to_move) ?? seats[0];
  /** @type {import('../ui/controls.js').Choices} */
  const choices = seats.map((each) => [String(each), names[each - 1]]);
  const words = () =>
    leaves
      ? `${names[seat - 1]} leaves, and loses. A computer takes the seat, so that the others can play on.`
      : `${names[seat - 1]} resigns, and loses the game.`;
  openDialog(leaves ? 'Leave this game?' : 'Resign this game?', () => [
    seats.length > 1 &&
      segments(
        leaves ? 'Who leaves?' : 'Who resigns?',
        choices,
        String(seat),
        (chosen) => (seat = Number(chosen)),
      ),
    h('p', {}, words()),
    h(
      'div',
      { class: 'row fill' },
      button('Play on', closeDialog),
      button(
        leaves ? 'Leave' : 'Resign',
        () => closeAndSend(session, { type: leaves ? 'leave' : 'resign', seat })(),
        {
          class: 'primary',
          icon: 'flag',
        },
      ),
    ),
  ]);
}

/** @type {(session: Session, seat: number) => Child} */
export function freeButton(session, seat) {
  const name = session.names[seat - 1];
  const words = `${name} loses the seat, and the table waits for somebody to take it. The game then starts afresh.`;
  const ask = () =>
    confirmFirst({ title: `Free ${name}’s seat?`, words, no: 'Keep it', yes: 'Free the seat' }, () =>
      session.send({ type: 'free', seat }),
    );
  return button(`Free ${name}’s seat`, ask, { key: seat, class: 'bare' });
}

/** @type {(session: Session) => void} */
const askToCallOff = (session) =>
  openDialog('Call this game off?', () => [
    h('p', {}, 'It has not really begun, so nobody wins and nobody loses.'),
    h(
      'div',
      { class: 'row fill' },
      button('Play on', closeDialog),
      button('Call off', closeAndSend(session, { type: 'call_off' }), { class: 'primary', icon: 'close' }),
    ),
    session.state.you.free.map((seat) => freeButton(session, seat)),
  ]);

/** Whether the mover has been away so long that a computer may take over. @type {(session: Session) => boolean} */
export const mayHandOver = ({ state: { patience_ms }, leftOf }) =>
  patience_ms !== null && !leftOf(patience_ms);

/** @type {(session: Session) => Child} */
function handOverButton(session) {
  const seat = Number(session.state.view.to_move);
  const name = session.names[seat - 1];
  const question = {
    title: `Go on without ${name}?`,
    words: `${name} has been away for a long time. A computer plays in that seat until they come back.`,
    no: 'Keep waiting',
    yes: 'Let it play',
    icon: 'computer',
  };
  const ask = () => confirmFirst(question, () => session.send({ type: 'hand_over', seat }));
  return button(`Let a computer play for ${name}`, ask, { icon: 'computer' });
}

/** @type {(session: Session) => Child} */
export function givingUpButtons(session) {
  const { status, you } = session.state;
  return (
    status === 'playing' && [
      you.seats.length > 0 &&
        button(you.leaves ? 'Leave' : 'Resign', () => askToGiveUp(session), { icon: 'flag' }),
      you.call_off && !you.alone && button('Call off', () => askToCallOff(session), { icon: 'close' }),
      mayHandOver(session) && handOverButton(session),
    ]
  );
}
