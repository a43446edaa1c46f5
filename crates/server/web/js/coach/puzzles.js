// The puzzle room: each game's daily puzzle, and how far the player has come in each grade.

import { catalog, get } from '../api.js';
import { hrefOf } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { capitalised } from '../lib/words.js';
import { linkButton } from '../ui/controls.js';
import { cover } from '../ui/covers.js';

/** @import { Child } from '../lib/dom.js' */
/** @typedef {{id: string, game: string, grade: string, number: number, seat: number, prompt: string}} Puzzle */
/** @typedef {{game: string, grade: string, total: number, solved: number[], next: number}} Progress */

/** @type {(progress: Progress) => Child} */
const gradeRow = ({ game, grade, total, solved, next }) =>
  h(
    'a',
    { class: 'grade', href: hrefOf(`puzzle/${game}-${grade}-${next}`) },
    h('b', {}, capitalised(grade)),
    h('progress', { max: total, value: solved.length, 'aria-hidden': true }),
    h('small', {}, `${solved.length} of ${total} solved`),
  );

/** @returns {Promise<import('../navigation.js').Screen>} */
export async function open() {
  const [listings, room] = await Promise.all([catalog(), get('puzzles'), loadStyles('coach')]);
  /** @type {{progress: Progress[], daily: Puzzle[]}} */
  const { progress, daily } = room;

  /** @type {(listing: import('../api.js').Listing) => Child} */
  function box({ name, title }) {
    const today = daily.find(({ game }) => game === name);
    if (!today) return null;
    const grades = progress.filter(({ game, total }) => game === name && total > 0);
    const solved = grades.some(
      ({ grade, solved: numbers }) => grade === today.grade && numbers.includes(today.number),
    );
    const link = solved
      ? linkButton('Today’s puzzle: solved', `puzzle/${today.id}`, { icon: 'check' })
      : linkButton('Today’s puzzle', `puzzle/${today.id}`, { class: 'button primary', icon: 'puzzle' });
    return h(
      'article',
      { class: 'box card', 'aria-label': title },
      cover(name),
      h('h2', {}, title),
      h('div', { class: 'grades' }, grades.map(gradeRow)),
      h('div', { class: 'row' }, link),
    );
  }

  return {
    title: () => 'Puzzles · Parlour',
    draw: () =>
      h(
        'div',
        { class: 'sheet' },
        h(
          'div',
          { class: 'welcome' },
          h('h1', {}, 'Puzzles'),
          h('p', {}, 'Positions from the computer’s self-play, each with a proven answer.'),
        ),
        h('div', { class: 'boxes' }, listings.map(box)),
      ),
  };
}
