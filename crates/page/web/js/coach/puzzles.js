// The puzzle room: each game's daily puzzle, and how far the player has come in each grade.

import { catalog, get } from '../api.js';
import { hrefOf } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { capitalised } from '../lib/words.js';
import { linkButton } from '../ui/controls.js';
import { cover } from '../ui/covers.js';
import { loadPractice, practiceCard } from './mistakes.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { PuzzleOverview, PuzzleProgress as Progress } from '../types.js' */

const MOST_RETRIES_SHOWN = 6;

/** @type {(progress: Progress) => Child} */
const gradeRow = ({ game, grade, total, solved, tried, next }) =>
  h(
    'a',
    { class: 'grade', href: hrefOf(`puzzle/${game}-${grade}-${next}`) },
    h('b', {}, capitalised(grade)),
    h('progress', { max: total, value: solved.length, 'aria-hidden': true }),
    h(
      'small',
      {},
      `${solved.length} of ${total} solved`,
      tried.length > 0 && h('span', { class: 'missed' }, `${tried.length} missed`),
    ),
  );

/** The puzzles that were answered wrongly, and can still be solved. @type {(grades: Progress[]) => Child} */
function secondChances(grades) {
  const links = grades.flatMap(({ game, grade, tried, revealed }) =>
    tried
      .filter((number) => !revealed.includes(number))
      .map((number) => h('a', { href: hrefOf(`puzzle/${game}-${grade}-${number}`) }, `${grade} ${number}`)),
  );
  return (
    links.length > 0 &&
    h('div', { class: 'second-chances' }, 'Try again:', links.slice(0, MOST_RETRIES_SHOWN))
  );
}

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ signal }) {
  /** @type {Promise<PuzzleOverview>} */
  const room = get('puzzles', signal);
  const [listings, { progress, daily }, practice] = await Promise.all([
    catalog(),
    room,
    loadPractice(signal),
    loadStyles('coach'),
  ]);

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
      h('div', { class: 'grades' }, grades.map(gradeRow), secondChances(grades)),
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
          h('p', {}, 'Positions from self-play between computers, each with a proven answer.'),
        ),
        practiceCard(practice),
        h('div', { class: 'boxes' }, listings.map(box)),
      ),
  };
}
