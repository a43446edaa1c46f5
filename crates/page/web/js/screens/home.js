// The front door: the three games, and those still to be finished.

import { catalog } from '../api.js';
import { hrefOf } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { loadGames } from '../my-games.js';
import { hasServer } from '../transport.js';
import { linkButton } from '../ui/controls.js';
import { blurb, cover } from '../ui/covers.js';
import { gameList, groupedGames, staleListWarning } from '../ui/game-list.js';
import { createPeopleList } from '../ui/people-list.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Listing } from '../api.js' */

const SHOWN = { turns: 3, others: 5 };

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

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ signal }) {
  const [listings, people] = await Promise.all([catalog(), createPeopleList(signal), loadGames(signal)]);
  const ways = hasServer
    ? 'Play the computer, share this screen, or send a friend a link.'
    : 'Play the computer, share this screen, or take turns with a friend by link.';
  return {
    title: () => 'Parlour',
    draw() {
      const { pressing, atLeisure, running, invitations, unseen } = groupedGames();
      // Every game in which somebody waits is shown. The others only fill up a short list.
      const turns = [...pressing, ...atLeisure].slice(0, Math.max(pressing.length, SHOWN.turns));
      const hasNews = turns.length + unseen.length > 0;
      const theirs = running.filter(({ yours }) => yours.length);
      const isAllShown =
        turns.length === pressing.length + atLeisure.length &&
        Math.max(theirs.length, invitations.length) <= SHOWN.others;
      return h(
        'div',
        { class: 'home sheet' },
        hasNews
          ? h('h1', { class: 'unseen' }, 'Parlour')
          : h('div', { class: 'welcome' }, h('h1', {}, 'Pull up a chair.'), h('p', {}, ways)),
        staleListWarning(),
        gameList('Your turn', turns, listings),
        gameList('Ended while you were away', unseen, listings),
        h(
          'section',
          { class: 'listed' },
          hasNews && h('h2', {}, 'Start a new game'),
          h('div', { class: 'boxes' }, listings.map(box)),
        ),
        people(listings),
        h(
          'p',
          { class: 'real-table' },
          'Playing with real tiles or a real die? ',
          h('a', { href: hrefOf('score') }, 'Keep score here'),
        ),
        gameList('Their turn', theirs.slice(0, SHOWN.others), listings),
        gameList('Invitations', invitations.slice(0, SHOWN.others), listings),
        !isAllShown && linkButton('All your games', 'games'),
      );
    },
  };
}
