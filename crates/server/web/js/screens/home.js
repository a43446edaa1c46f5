// The front door: the three games, and those still to be finished.

import { catalog, get } from '../api.js';
import { hrefOf } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { hasServer } from '../transport.js';
import { linkButton } from '../ui/controls.js';
import { blurb, cover } from '../ui/covers.js';
import { gameList } from '../ui/game-list.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Listing } from '../api.js' */

const UNFINISHED_SHOWN = 4;

/** @type {(listing: Listing) => Child} */
const box = ({ name, title }) =>
  h(
    'article',
    { class: 'box card' },
    h('a', { href: hrefOf(`new/${name}`), tabindex: -1, 'aria-hidden': true }, cover(name)),
    h('h2', {}, title),
    h('p', {}, blurb(name)),
    h(
      'div',
      { class: 'row' },
      linkButton('Play', `new/${name}`, {
        class: 'button primary',
        icon: 'play',
        'aria-label': `Play ${title}`,
      }),
      hasServer &&
        linkButton('Invite a friend', `new/${name}?with=online`, {
          icon: 'link',
          'aria-label': `Invite a friend to ${title}`,
        }),
    ),
  );

/** @returns {Promise<import('../navigation.js').Screen>} */
export async function open() {
  const [listings, past] = await Promise.all([catalog(), get('tables')]);
  /** @type {import('../ui/game-list.js').PastGame[]} */
  const tables = past.tables;
  const unfinished = tables
    .filter(({ winners, yours }) => !winners && yours.length)
    .slice(0, UNFINISHED_SHOWN);
  return {
    title: () => 'Parlour',
    draw: () =>
      h(
        'div',
        { class: 'home sheet' },
        h(
          'div',
          { class: 'welcome' },
          h('h1', {}, 'Pull up a chair.'),
          h(
            'p',
            {},
            hasServer
              ? 'Play the computer, share this screen, or send a friend a link.'
              : 'Play the computer, or share this screen.',
          ),
        ),
        h('div', { class: 'boxes' }, listings.map(box)),
        unfinished.length > 0 &&
          h('section', { class: 'stack' }, h('h2', {}, 'Carry on'), gameList(unfinished, listings)),
      ),
  };
}
