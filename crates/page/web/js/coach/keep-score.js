// Setting up a table that keeps score of a game played with real pieces.

import { catalog, post } from '../api.js';
import { loadGame } from '../games/load.js';
import { h } from '../lib/dom.js';
import { recall, remember } from '../lib/storage.js';
import { loadStyles } from '../lib/styles.js';
import { range } from '../lib/words.js';
import { navigate } from '../navigation.js';
import { field, input, segments, select } from '../ui/controls.js';
import { form, optionFields, optionProblem, submitButton } from '../ui/options.js';
import { Task } from '../ui/task.js';
import { gameTabs } from './game-tabs.js';

/** @import { Created, Options } from '../types.js' */

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name, signal }) {
  const [all] = await Promise.all([catalog(), loadStyles('coach')]);
  // Where nothing is left to chance, sharing the screen is keeping score.
  const listings = all.filter(({ traits }) => traits.has_chance);
  const listing =
    listings.find((each) => each.name === name) ??
    listings.find(({ traits }) => traits.hides_things) ??
    listings[0];
  const { seats: seating, options: specs } = listing;
  const { boxed } = await loadGame(listing.name);
  /** @type {{names: string[], own: string, count: number, options: Options}} */
  const chosen = recall(`score.${listing.name}`, {
    names: [],
    own: '',
    count: 2,
    options: { ...boxed },
  });
  const { names, options } = chosen;
  const starting = new Task();

  async function start() {
    const seats = range(chosen.count).map((index) => ({ kind: 'here', name: names[index] ?? undefined }));
    const own = Number(chosen.own) <= chosen.count ? Number(chosen.own) || null : null;
    /** @type {Created} */
    const table = await post(
      'tables',
      { game: listing.name, options, seats, real_table: { own_seat: own } },
      signal,
    );
    remember(`score.${listing.name}`, chosen);
    await navigate(`t/${table.id}`);
  }

  /** @type {(index: number) => string} */
  const called = (index) => names[index]?.trim() || `Player ${index + 1}`;

  const fields = () => [
    seating.max > seating.min &&
      segments(
        'Players',
        range(seating.max - seating.min + 1).map((more) => [
          `${seating.min + more}`,
          `${seating.min + more}`,
        ]),
        String(chosen.count),
        (count) => (chosen.count = Number(count)),
      ),
    range(chosen.count).map((index) =>
      field(
        ['Who begins', 'Who plays second', 'Who plays third'][index] ?? 'Who plays next',
        input(names[index] ?? '', (typed) => (names[index] = typed), {
          placeholder: `Player ${index + 1}`,
          maxlength: 64,
        }),
      ),
    ),
    listing.traits.hides_things &&
      field(
        'Who enters their own tiles, for hints and a review',
        select(
          [
            ['', 'Nobody'],
            ...range(chosen.count).map(
              (index) => /** @type {[string, string]} */ ([`${index + 1}`, called(index)]),
            ),
          ],
          chosen.own,
          (seat) => (chosen.own = seat),
        ),
      ),
    h('details', {}, h('summary', {}, 'Rules'), optionFields(specs, options)),
    optionProblem(specs, starting.problem),
    submitButton('Keep score', starting.busy),
  ];

  return {
    title: () => `Keep score · ${listing.title}`,
    draw: () =>
      h(
        'div',
        { class: 'sheet keep-score' },
        h('h1', {}, 'Keep score'),
        h(
          'p',
          {},
          'Play with real pieces, and enter each turn here. Parlour checks it and adds up the points.',
        ),
        gameTabs(listings, listing, (each) => `score/${each.name}`),
        form(() => starting.run(start), fields()),
      ),
  };
}
