// Links to the same screen for each game.

import { hrefOf } from '../lib/address.js';
import { h } from '../lib/dom.js';

/** @import { Listing } from '../api.js' */

/** @type {(listings: Listing[], current: Listing, placeOf: (listing: Listing) => string) => import('../lib/dom.js').Child} */
export const gameTabs = (listings, current, placeOf) =>
  h(
    'nav',
    { class: 'game-tabs', 'aria-label': 'Game' },
    listings.map((each) =>
      h('a', { href: hrefOf(placeOf(each)), 'aria-current': each === current && 'page' }, each.title),
    ),
  );
