// A link for another device: as a QR code, and as text to copy.

import { h } from '../lib/dom.js';
import { hasServer } from '../transport.js';
import { button } from './controls.js';

/** @import { Child } from '../lib/dom.js' */

const LOOPBACK = /^(localhost|127\.|\[::1\])/;

/** @type {string | undefined} */
let copied;

/** @type {(link: string) => Promise<void>} */
async function copy(link) {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll('.share input'));
  [...fields].findLast(({ value }) => value === link)?.select();
  // A page that is served over plain HTTP on a home network has no clipboard interface.
  const written = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  if (written || document.execCommand('copy')) copied = link;
}

/** @type {(label: string, link: string, qrCode?: string) => Child} */
export const share = (label, link, qrCode) =>
  h(
    'div',
    { class: 'share stack' },
    qrCode && h('img', { src: qrCode, alt: 'The link as a QR code' }),
    h(
      'div',
      { class: 'row' },
      h('input', { value: link, readonly: true, 'aria-label': label }),
      button(copied === link ? 'Copied' : 'Copy', () => copy(link), {
        key: 'copy',
        icon: copied === link ? 'check' : 'link',
      }),
    ),
    hasServer &&
      LOOPBACK.test(new URL(link).hostname) &&
      h(
        'small',
        {},
        'This link works only on this computer. For phones, start with ',
        h('code', {}, 'parlour serve --lan'),
        '.',
      ),
  );
