// How to play: a short guide, the keys, and the whole rules.

import { viewAfter } from '../games/position.js';
import { h } from '../lib/dom.js';
import { fromHtml } from '../lib/html.js';
import { recall, remember } from '../lib/storage.js';
import { capitalised } from '../lib/words.js';
import { iconButton, linkButton } from './controls.js';
import { openDialog } from './dialog.js';
import { usualValue } from './options.js';
import { Task } from './task.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Listing, Options } from '../api.js' */
/** @import { Game } from '../games/game.js' */

const KEYS_EVERYWHERE = [
  ['[ ]', 'Step back and forward through the game'],
  ['?', 'These rules'],
];

/** @type {(listing: Listing, options: Options) => Options} */
const inFull = (listing, options) => ({
  ...Object.fromEntries(listing.options.map((spec) => [spec.key, usualValue(spec)])),
  ...options,
});

/** The named way to play that these options make, if any. @type {(listing: Listing, options: Options) => Listing['rule_sets'][number] | undefined} */
export const ruleSetOf = (listing, options) =>
  listing.rule_sets.find((set) =>
    set.options.every(([key, value]) => String(inFull(listing, options)[key]) === value),
  );

/** Each option that is neither as usual nor part of a rule set: its label and its value. @type {(listing: Listing, options: Options) => string[]} */
export const changedOptions = (listing, options) =>
  listing.options
    .filter((spec) => spec.key in options && String(options[spec.key]) !== usualValue(spec))
    .filter((spec) => !ruleSetOf(listing, options)?.options.some(([key]) => key === spec.key))
    .map(({ key, about }) => `${capitalised(about)}: ${options[key]}`);

/** @type {(listing: Listing, options: Options) => Child} */
export function optionsInForce(listing, options) {
  const set = ruleSetOf(listing, options);
  const named = set && set !== listing.rule_sets[0] ? [set.name] : [];
  const changed = [...named, ...changedOptions(listing, options)];
  const items = changed.map((option) => h('li', {}, option));
  return changed.length > 0 && h('ul', { class: 'in-force', 'aria-label': 'Options at this table' }, items);
}

/** The place of a game's guided first game, if it has one. @type {(listing: Listing, game: Game, back?: string) => string | false} */
export const guidePlace = ({ name }, { loadGuide }, back) =>
  Boolean(loadGuide) && `guide/${name}${back ? `?${new URLSearchParams({ back })}` : ''}`;

/** @type {(listing: Listing) => void} */
export const stopOfferingGuide = ({ name }) => remember(`guide.${name}`, true);

/** Offered until it is taken or dismissed. @type {(listing: Listing, guide: string | false) => Child} */
export const guideOffer = (listing, guide) =>
  guide &&
  !recall(`guide.${listing.name}`, false) &&
  h(
    'div',
    { class: 'guide-offer' },
    h('p', {}, `New to ${listing.title}?`),
    linkButton('Learn by playing', guide),
    iconButton('close', 'No guide, thanks', () => stopOfferingGuide(listing)),
  );

/** Under the dialog's own title, and with a picture for the text diagram. @type {(listing: Listing, diagram: Child) => Child} */
const fullRules = (listing, diagram) =>
  fromHtml(listing.rules_html, (tag, children) => {
    if (tag === 'pre') return diagram ?? h(tag, { tabindex: 0 }, children);
    return tag !== 'h1' && h(tag === 'h2' ? 'h3' : tag, {}, children);
  });

/** @type {(listing: Listing, game: Game, options: Options, guide?: string | false) => void} */
export function showRules(listing, game, options, guide) {
  const keys = [...game.keys, ...KEYS_EVERYWHERE].map(([names, meaning]) =>
    h('tr', {}, h('td', {}, h('kbd', {}, names)), h('td', {}, meaning)),
  );
  const summary = game
    .summary(inFull(listing, options))
    .map(({ words, picture }) => h('li', {}, picture, h('p', {}, words)));
  /** @type {Child} */
  let diagram;
  const { diagram: drawDiagram } = game;
  if (drawDiagram) {
    void new Task().run(async () => {
      diagram = drawDiagram(await viewAfter(listing.name, {}, ''));
    });
  }
  openDialog(`How to play ${listing.title}`, () =>
    h(
      'div',
      { class: `prose playing-${listing.name}` },
      optionsInForce(listing, options),
      h('ul', { class: 'illustrated' }, summary),
      guide && h('div', { class: 'row fill' }, linkButton('Learn by playing', guide, { icon: 'play' })),
      h(
        'details',
        { open: !summary.length },
        h('summary', {}, 'The standard rules in full'),
        fullRules(listing, diagram),
      ),
      h('details', {}, h('summary', {}, 'Keys'), h('table', {}, keys)),
    ),
  );
}
