// The player's own mistakes, come back as puzzles.

import { get, post } from '../api.js';
import { h } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { counted } from '../lib/words.js';
import { navigate } from '../navigation.js';
import { linkButton } from '../ui/controls.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Practice } from '../types.js' */

const DAY_MS = 86_400_000;

/** @type {(signal: AbortSignal) => Promise<Practice>} */
export const loadPractice = (signal) => get('mistakes', signal);

/** @type {(practice: Practice) => string} */
function outlook({ waiting, next_in_ms: wait, solved }) {
  const days = Math.ceil((wait ?? 0) / DAY_MS);
  const later =
    waiting > 0 && `${waiting} will come back, the first ${days > 1 ? `in ${days} days` : 'within a day'}.`;
  const words = [later, solved > 0 && `${solved} solved for good.`].filter(Boolean);
  return (
    words.join(' ') || 'Review a game of yours, and its worst turns come back here until you get them right.'
  );
}

/** @type {(practice: Practice) => Child} */
export const practiceCard = (practice) =>
  h(
    'section',
    { class: 'own-mistakes card' },
    h('div', {}, h('h2', {}, 'Your mistakes'), h('small', {}, outlook(practice))),
    practice.due.length > 0 &&
      linkButton(`Try ${counted(practice.due.length, 'mistake')}`, 'mistakes', { class: 'button primary' }),
  );

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ signal }) {
  const [practice, { createLesson }] = await Promise.all([
    loadPractice(signal),
    import('./lesson.js'),
    loadStyles('coach'),
  ]);
  const title = () => 'Your mistakes · Parlour';
  if (!practice.due.length)
    return {
      title,
      draw: () => h('div', { class: 'sheet' }, h('h1', {}, 'Nothing is due'), practiceCard(practice)),
    };
  const exercises = practice.due.map(({ id, turn, game, options, position, played, better, reason }) => ({
    start: async () => ({ game, options, position }),
    played,
    better: { actions: better, reason },
    report: (/** @type {boolean} */ solved) => post('mistakes', { id, turn, solved }, signal),
  }));
  return {
    title,
    ...(await createLesson(exercises, { label: 'All puzzles', leave: () => navigate('puzzles') }, signal)),
  };
}
