// Links that hold a game: a copy to share, or a turn for the friend who plays by link.

import { request } from '../api.js';
import { hrefOf } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { pack } from '../lib/packed.js';
import { button } from '../ui/controls.js';
import { closeDialog, openDialog } from '../ui/dialog.js';
import { share } from '../ui/share.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Session } from './session.js' */

/** Whoever opens it plays `seat`, if there is one. @type {(id: string, seat?: number) => Promise<string>} */
async function linkTo(id, seat) {
  const packed = await pack(await (await request(`tables/${id}/record`)).text());
  return new URL(hrefOf(`shared/${packed}${seat ? `?seat=${seat}` : ''}`), location.href).href;
}

/** With no server to keep the table, the link itself holds the game. @type {(session: Session) => Promise<void>} */
export async function shareCopy({ state: { id } }) {
  const link = await linkTo(id);
  openDialog('Share this game', () => [
    h('p', {}, 'This link holds the game as it stands now. Whoever opens it gets a copy of their own.'),
    share('The link to this game', link),
  ]);
}

/** The friend's seat, if the last word here was the player's and so is theirs to send. @type {(session: Session) => number | undefined} */
function addressee({ state: { by_link, status, called_off, view, you }, events }) {
  const friend = you.seats.length && !called_off ? by_link?.[0] : undefined;
  const last = view.concession?.seat ?? events.findLast(({ chance }) => !chance)?.owner;
  return (status === 'over' ? last !== friend : view.to_move === friend) ? friend : undefined;
}

/** @type {(session: Session, seat: number) => Promise<void>} */
async function offerLink({ state: { id, status }, names }, seat) {
  const [url, name] = [await linkTo(id, seat), names[seat - 1]];
  const words =
    status === 'over'
      ? `This link shows ${name} how the game ended.`
      : `${name} opens this link, plays, and sends you one in return. Open that in this browser.`;
  // It also fails when the player only changes their mind.
  const send = () => navigator.share({ url }).then(closeDialog, () => {});
  openDialog(`Send this to ${name}`, () => [
    h('p', {}, words),
    share(`The link for ${name}`, url),
    'share' in navigator && button('Send…', send, { class: 'primary', icon: 'upload' }),
  ]);
}

/** Offers the link as soon as the turn passes, and gives the button that offers it again. @type {(session: Session) => () => Child} */
export function createSender(session) {
  const offer = (/** @type {number} */ seat) => session.command.run(() => offerLink(session, seat));
  session.listeners.push((before) => {
    const seat = addressee(session);
    if (seat && session.state.status === 'playing' && before.view.to_move !== seat)
      void offerLink(session, seat).catch(() => {});
  });
  return () => {
    const seat = addressee(session);
    const label = session.state.status === 'over' ? 'Send the result' : 'Send the link';
    return (
      seat &&
      h(
        'div',
        { class: 'row fill' },
        button(label, () => offer(seat), { class: 'primary', icon: 'link' }),
      )
    );
  };
}
