// Filling the seats: a link and a QR code for the host, and a seat for whoever follows them.

import { h } from '../lib/dom.js';
import { prefs, setPrefs } from '../prefs.js';
import { qrCodeOf } from '../transport.js';
import { button, field, input } from '../ui/controls.js';
import { form, submitButton } from '../ui/options.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Session, State } from './session.js' */

const LOOPBACK = /^(localhost|127\.|\[::1\])/;

/** @type {string | undefined} */
let copied;

/** @type {(link: string) => Promise<void>} */
async function copy(link) {
  /** @type {HTMLInputElement} */ ([...document.querySelectorAll('.share input')].at(-1)).select();
  // A page that is served over plain HTTP on a home network has no clipboard interface.
  const written = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  if (written || document.execCommand('copy')) copied = link;
}

/** @type {(state: State) => Child} */
export const share = ({ id, link }) =>
  h(
    'div',
    { class: 'share stack' },
    h('img', { src: qrCodeOf(id), alt: 'The link as a QR code' }),
    h(
      'div',
      { class: 'row' },
      h('input', { value: link, readonly: true, 'aria-label': 'Link to this table' }),
      button(copied === link ? 'Copied' : 'Copy', () => copy(link), {
        key: 'copy',
        icon: copied === link ? 'check' : 'link',
      }),
    ),
    LOOPBACK.test(new URL(link).hostname) &&
      h(
        'small',
        {},
        'This link works only on this computer. For phones, start with ',
        h('code', {}, 'parlour serve --lan'),
        '.',
      ),
  );

/** @type {(session: Session, title: string) => () => Child} */
export function createInvitation(session, title) {
  let name = prefs.name;
  let watching = false;

  function sit() {
    setPrefs({ name: name.trim() });
    return session.send('sit', { name: name.trim() || 'Guest' });
  }

  function join() {
    const host = session.state.seats.find(({ kind }) => kind === 'person')?.name;
    return [
      h('h2', {}, host ? `${host} invites you to ${title}` : `Join this game of ${title}`),
      form(
        sit,
        field(
          'Your name',
          input(name, (typed) => (name = typed), { maxlength: 24, autocomplete: 'nickname' }),
        ),
        submitButton('Take a seat', session.command.busy),
      ),
      !session.state.you.host && button('Just watch', () => (watching = true), { class: 'bare' }),
    ];
  }

  return () => {
    const { status, you } = session.state;
    if (status !== 'waiting') return null;
    const invite = [
      h('h2', {}, 'Invite a friend'),
      h('p', {}, 'They scan the code, or open the link.'),
      share(session.state),
    ];
    const contents = you.seats.length || you.host || watching ? invite : join();
    return h('div', { class: 'overlay' }, h('section', { class: 'invitation card stack' }, contents));
  };
}
