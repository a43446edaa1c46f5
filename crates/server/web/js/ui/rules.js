// How to play: a short guide, the keys, and the whole rules.

import { h } from '../lib/dom.js';
import { recall, remember } from '../lib/storage.js';
import { button } from './controls.js';
import { openDialog } from './dialog.js';
import { markdown } from './markdown.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Listing } from '../api.js' */
/** @import { Game } from '../games/game.js' */

const KEYS_EVERYWHERE = [
  ['[ ]', 'Step back and forward through the game'],
  ['?', 'These rules'],
];

/** @type {(game: Game) => Child} */
const steps = (game) =>
  h(
    'ol',
    { class: 'steps' },
    game.guide.map((step) => h('li', {}, step)),
  );

/** @type {(listing: Listing, game: Game) => void} */
export function showRules(listing, game) {
  const keys = [...game.keys, ...KEYS_EVERYWHERE].map(([names, meaning]) =>
    h('tr', {}, h('td', {}, h('kbd', {}, names)), h('td', {}, meaning)),
  );
  openDialog(`How to play ${listing.title}`, () =>
    h(
      'div',
      { class: 'prose' },
      steps(game),
      h('h3', {}, 'The rules in full'),
      markdown(listing.rules),
      h('h3', {}, 'Keys'),
      h('table', {}, keys),
    ),
  );
}

/** Shown until it is dismissed. @type {(listing: Listing, game: Game) => Child} */
export function firstGameGuide(listing, game) {
  const seen = `guide.${listing.name}`;
  if (recall(seen, false)) return null;
  const dismiss = button('Got it', () => remember(seen, true), { class: 'primary' });
  const card = h(
    'section',
    { class: 'guide card stack' },
    h('h2', {}, `New to ${listing.title}?`),
    steps(game),
    dismiss,
  );
  return h('div', { class: 'veil', key: 'guide' }, card);
}
