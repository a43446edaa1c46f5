// Filling the seats: a link and a QR code for the host, and a seat for whoever follows them.

import { remove } from '../api.js';
import { h } from '../lib/dom.js';
import { listed } from '../lib/words.js';
import { navigate } from '../navigation.js';
import { prefs, setPrefs } from '../prefs.js';
import { clockTerms } from '../time.js';
import { qrCodeOf } from '../transport.js';
import { button, field, input } from '../ui/controls.js';
import { confirmAndWait } from '../ui/dialog.js';
import { askToLink } from '../ui/link-device.js';
import { form, submitButton } from '../ui/options.js';
import { share } from '../ui/share.js';
import { freeButton } from './giving-up.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Session, State } from './session.js' */

/** @type {(state: State) => Child} */
export const shareTable = ({ id, link }) => share('Link to this table', link, qrCodeOf(id));

/** @type {(session: Session) => void} */
function askToCancel(session) {
  const question = {
    title: 'Cancel this invitation?',
    words: 'Nobody will be able to join.',
    no: 'Keep it',
    yes: 'Cancel the invitation',
    icon: 'bin',
  };
  confirmAndWait(question, async () => {
    const { id, you } = session.state;
    // A guest who has sat down learns that it was called off.
    if (you.free.length && !(await session.send({ type: 'call_off' }))) return;
    await remove(`tables/${id}`);
    await navigate('');
  });
}

/** @type {(session: Session) => Promise<void>} */
async function standUp(session) {
  if (await session.send({ type: 'leave' })) await navigate('');
}

/** @type {(session: Session, title: string) => () => Child} */
export function createInvitation(session, title) {
  const isStranger = ({ you } = session.state) => !you.host && !you.seats.length;
  let name = prefs.name;
  /** Whether the form for taking a seat is open. */
  let isJoining = isStranger();
  const isOpenToAll = () => session.state.seats.some((seat) => seat.kind === 'open' && !seat.challenged);

  session.listeners.push((before) => {
    const { status, you, called_off } = session.state;
    if (you.seats.length > before.you.seats.length) isJoining = false;
    else if (isJoining && before.status === 'waiting' && status === 'playing') {
      const words = `Somebody else has just taken the last seat${you.seats.length ? '' : ', so you are watching'}.`;
      session.setNews(words, () => session.state.status === 'playing');
    } else if (before.you.seats.length && isStranger() && !you.left.length && !called_off) {
      session.setNews('You no longer have a seat at this table.', isStranger);
    }
  });

  function sit() {
    if (!session.state.you.seats.length) setPrefs({ name: name.trim() });
    return session.send({ type: 'sit', name: name.trim() || 'Guest' });
  }

  function startJoining() {
    [isJoining, name] = [true, session.state.you.seats.length ? '' : prefs.name];
  }

  function joining() {
    const { seats, you, settings } = session.state;
    const host = isStranger() && seats.find(({ kind }) => kind === 'person')?.name;
    const naming = input(name, (typed) => (name = typed), { maxlength: 24, autocomplete: 'nickname' });
    return [
      h('h2', {}, host ? `${host} invites you to ${title}` : `Join this game of ${title}`),
      settings.clock && h('p', {}, `With a clock: ${clockTerms(settings.clock)}.`),
      form(
        sit,
        field(you.seats.length ? 'Their name' : 'Your name', naming),
        submitButton('Take a seat', Boolean(session.sending)),
      ),
      button(isStranger() ? 'Just watch' : 'Back', () => (isJoining = false), { class: 'bare' }),
      host &&
        h(
          'small',
          {},
          `Are you ${host}? `,
          button('Link this device', () => askToLink(), { class: 'link' }),
        ),
    ];
  }

  function challenge() {
    const { seats, settings } = session.state;
    const host = seats.find(({ kind }) => kind === 'person')?.name ?? 'Somebody';
    const decline = async () => (await session.send({ type: 'decline' })) && navigate('');
    return [
      h('h2', {}, `${host} challenges you to ${title}`),
      settings.clock && h('p', {}, `With a clock: ${clockTerms(settings.clock)}.`),
      h(
        'div',
        { class: 'answers row fill' },
        button('Decline', decline),
        button('Accept', () => session.send({ type: 'sit' }), { class: 'primary' }),
      ),
    ];
  }

  const watching = () => [
    h('h2', {}, 'You are watching'),
    h('p', {}, 'The game starts when every seat is taken.'),
    isOpenToAll() && button('Take the open seat', startJoining, { class: 'primary' }),
  ];

  function inviting() {
    const { you, seats } = session.state;
    const awaited = seats.filter(({ kind }) => kind === 'open').map((seat) => seat.name);
    return [
      isOpenToAll()
        ? [
            h('h2', {}, 'Invite a friend'),
            h('p', {}, 'They scan the code, or open the link.'),
            shareTable(session.state),
          ]
        : [
            h('h2', {}, `Waiting for ${listed(awaited)}`),
            h('p', {}, 'Your challenge is on their front page.'),
          ],
      h(
        'div',
        { class: 'row' },
        isOpenToAll() &&
          button(you.seats.length ? 'Seat someone here' : 'Sit down yourself', startJoining, {
            class: 'bare',
          }),
        you.free.map((seat) => freeButton(session, seat)),
        you.host
          ? button('Cancel invitation', () => askToCancel(session), { class: 'bare' })
          : button('Give up my seat', () => standUp(session), { class: 'bare' }),
      ),
    ];
  }

  return () => {
    if (session.state.status !== 'waiting' || session.connection.failure) return null;
    const unchallenged = isJoining && isOpenToAll() ? joining : isStranger() ? watching : inviting;
    const contents = session.state.you.challenged ? challenge : unchallenged;
    return h('div', { class: 'overlay' }, h('section', { class: 'invitation card stack' }, contents()));
  };
}
