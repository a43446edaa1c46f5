// What this is, and which version.

import { wholeCatalog } from '../api.js';
import { aboutHost } from '../host.js';
import { h } from '../lib/dom.js';

/** @returns {Promise<import('../navigation.js').Screen>} */
export async function open() {
  const { version } = await wholeCatalog();
  return {
    title: () => 'About Parlour',
    draw: () =>
      h(
        'div',
        { class: 'sheet narrow colophon' },
        h('div', { class: 'heading' }, h('h1', {}, 'About Parlour'), h('p', {}, `Version ${version}`)),
        h('p', {}, 'Board games to play and to study, with no accounts, no advertising and no tracking.'),
        aboutHost(),
        h(
          'small',
          {},
          'Parlour is free software, under the MIT or the Apache 2.0 licence. The games’ names belong to their owners.',
        ),
      ),
  };
}
