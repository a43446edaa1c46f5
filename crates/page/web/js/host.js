// What the page says of whatever serves it. The static site has a twin of this file.

import { wholeCatalog } from './api.js';
import { h, redraw } from './lib/dom.js';
import { banner } from './ui/controls.js';

/** @import { Child } from './lib/dom.js' */

let hasTournament = false;

// Without an answer there is only a link the less.
wholeCatalog().then(
  ({ tournament }) => {
    hasTournament = tournament;
    redraw();
  },
  () => {},
);

/** Beside the screen at `place`. @type {(place: string) => Child} */
export const hostNews = (place) =>
  hasTournament &&
  /^(games)?$|^(t|review)\/arena-/.test(place) &&
  banner(
    'There is a tournament here.',
    h('a', { class: 'button primary', href: '/arena', rel: 'external' }, 'See the standings'),
  );

/** At the foot of the front page. @type {() => Child} */
export const hostFooter = () => null;

/** @type {() => Child} */
export const aboutHost = () =>
  h('p', {}, 'Your games are kept by the computer that runs ', h('code', {}, 'parlour serve'), '.');
