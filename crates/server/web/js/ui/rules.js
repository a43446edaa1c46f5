// How to play: a short guide, the keys, and the whole rules.

import { h } from '../lib/dom.js';
import { recall, remember } from '../lib/storage.js';
import { capitalised } from '../lib/words.js';
import { button, iconButton } from './controls.js';
import { openDialog } from './dialog.js';
import { markdown } from './markdown.js';
import { usualValue } from './options.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Listing, Options } from '../api.js' */
/** @import { Game } from '../games/game.js' */

const KEYS_EVERYWHERE = [
  ['[ ]', 'Step back and forward through the game'],
  ['?', 'These rules'],
];

/** Each option that is not as usual: its label and its value. @type {(listing: Listing, options: Options) => string[]} */
const changedOptions = (listing, options) =>
  listing.options
    .filter((spec) => spec.key in options && String(options[spec.key]) !== usualValue(spec))
    .map(({ key, about }) => `${capitalised(about)}: ${options[key]}`);

/** @type {(listing: Listing, options: Options) => Child} */
export function optionsInForce(listing, options) {
  const changed = changedOptions(listing, options);
  const items = changed.map((option) => h('li', {}, option));
  return changed.length > 0 && h('ul', { class: 'in-force', 'aria-label': 'Options at this table' }, items);
}

/** @type {(listing: Listing, game: Game, options: Options) => void} */
export function showRules(listing, game, options) {
  const all = {
    ...Object.fromEntries(listing.options.map((spec) => [spec.key, usualValue(spec)])),
    ...options,
  };
  const keys = [...game.keys, ...KEYS_EVERYWHERE].map(([names, meaning]) =>
    h('tr', {}, h('td', {}, h('kbd', {}, names)), h('td', {}, meaning)),
  );
  const steps = game.summary(all).map((step) => h('li', {}, step));
  openDialog(`How to play ${listing.title}`, () =>
    h(
      'div',
      { class: 'prose' },
      optionsInForce(listing, options),
      h('ol', { class: 'steps' }, steps),
      h('details', {}, h('summary', {}, 'The standard rules in full'), markdown(listing.rules)),
      h('details', {}, h('summary', {}, 'Keys'), h('table', {}, keys)),
    ),
  );
}

/** Offered until it is taken or dismissed. @type {(listing: Listing, game: Game, options: Options) => Child} */
export function guideOffer(listing, game, options) {
  const seen = `guide.${listing.name}`;
  if (recall(seen, false)) return null;
  return h(
    'div',
    { class: 'guide-offer' },
    h('p', {}, `New to ${listing.title}?`),
    button('Show me', () => showRules(listing, game, options)),
    iconButton('close', 'No guide, thanks', () => remember(seen, true)),
  );
}
