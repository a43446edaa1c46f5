// One puzzle. The page keeps the moves tried so far, and the server judges them.

import { announce } from '../announce.js';
import { get, listingOf, post } from '../api.js';
import { inPlayersWords } from '../games/game.js';
import { loadGame } from '../games/load.js';
import { h } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { capitalised, clamp } from '../lib/words.js';
import { navigate } from '../navigation.js';
import { playSound } from '../sound.js';
import { STEP_KEYS, layout, statusLine, stepper } from '../ui/layout.js';
import { button, linkButton } from '../ui/controls.js';
import { guidePlace, showRules } from '../ui/rules.js';
import { Task } from '../ui/task.js';

/** @import { View } from '../games/view.js' */
/** @import { Progress, Puzzle } from './puzzles.js' */

/** @typedef {{tried: string[], view: View, verdict: 'continue' | 'solved' | 'wrong', words: string}} Attempt */

const STATUS = {
  continue: { tone: 'yours studying', headline: 'Your turn' },
  solved: { tone: 'solved', headline: 'Solved!' },
  wrong: { tone: 'wrong', headline: 'Not quite' },
};

/** @type {(puzzle: Puzzle) => Promise<void>} */
async function goToNext({ game, grade, number }) {
  /** @type {Progress[]} */
  const progress = (await get('puzzles')).progress;
  const { total = 1, solved = [] } =
    progress.find((each) => each.game === game && each.grade === grade) ?? {};
  const following = Array.from({ length: total - 1 }, (_, index) => ((number + index) % total) + 1);
  const next = following.find((each) => !solved.includes(each));
  await navigate(next ? `puzzle/${game}-${grade}-${next}` : 'puzzles');
}

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name: id }) {
  /** @type {{puzzle: Puzzle, view: View}} */
  const { puzzle, view: start } = await get(`puzzles/${id}`);
  const [listing, game] = await Promise.all([
    listingOf(puzzle.game),
    loadGame(puzzle.game),
    loadStyles('coach'),
  ]);
  const names = start.scores.map((_, index) => (index + 1 === puzzle.seat ? 'You' : 'Opponent'));
  const title = `${listing.title}: ${puzzle.grade} puzzle ${puzzle.number}`;
  const board = game.createBoard();
  const asking = new Task();
  /** The start, and where each move since has led. @type {Attempt[]} */
  const attempts = [{ tried: [], view: start, verdict: 'continue', words: puzzle.prompt }];
  /** @type {{actions: string[], reason: string, views: View[], played: number} | undefined} */
  let solution;

  const latest = () => attempts[attempts.length - 1];

  /** @type {(length: number) => void} */
  function backTo(length) {
    attempts.length = length;
    solution = asking.problem = undefined;
  }
  const undo = () => backTo(attempts.length - 1);

  /** @type {(action: string) => Promise<void>} */
  const play = (action) =>
    asking.run(async () => {
      const tried = [...latest().tried, action];
      attempts.push({ ...(await post(`puzzles/${id}/attempt`, { tried })), tried });
      const { verdict, words } = latest();
      announce(words);
      playSound(/** @type {const} */ ({ continue: 'move', solved: 'score', wrong: 'refuse' })[verdict]);
    });

  async function reveal() {
    const line = await post(`puzzles/${id}/solution`, {});
    solution = { ...line, views: [start, ...line.views], played: 0 };
    announce(`${line.actions.join(', ')}. ${line.reason}`);
  }

  /** @type {(by: number) => void} */
  function step(by) {
    if (solution) solution.played = clamp(solution.played + by, 0, solution.actions.length);
  }

  function frame() {
    const { view, verdict } = latest();
    const common = { names, play, side: puzzle.seat };
    if (solution) {
      const { views, actions, played } = solution;
      return { ...common, view: views[played], readOnly: true, legal: [], marks: actions.slice(played) };
    }
    return {
      ...common,
      view,
      legal: verdict === 'continue' ? view.legal : [],
      unplay: attempts.length > 1 ? undo : undefined,
    };
  }

  function status() {
    const { verdict, words } = latest();
    if (solution) return statusLine('studying', 'The solution', solution.reason);
    return statusLine(STATUS[verdict].tone, STATUS[verdict].headline, words || puzzle.prompt);
  }

  function panel() {
    const { verdict } = latest();
    const finished = verdict === 'solved' || solution;
    const begun = attempts.length > 1 || solution;
    const can = solution && { back: solution.played > 0, forward: solution.played < solution.actions.length };
    const next = () => asking.run(() => goToNext(puzzle));
    return [
      can && h('div', { class: 'steering card' }, stepper(step, can)),
      h(
        'div',
        { class: 'tools' },
        !finished &&
          button('Undo', undo, { icon: 'undo', disabled: !begun, class: verdict === 'wrong' && 'primary' }),
        button('Start again', () => backTo(1), { icon: 'again', disabled: !begun }),
        !finished && button('Solution', () => asking.run(reveal), { icon: 'eye' }),
        button(finished ? 'Next puzzle' : 'Skip', next, {
          key: 'next',
          icon: 'right',
          class: finished && 'primary',
        }),
      ),
      h(
        'div',
        { class: 'table-footer' },
        linkButton('All puzzles', 'puzzles', { class: 'button bare', icon: 'left' }),
        button('Rules', () => showRules(listing, game, {}, guidePlace(listing, game, `puzzle/${id}`)), {
          class: 'bare',
          icon: 'book',
        }),
      ),
    ];
  }

  const card = h(
    'div',
    { class: 'player' },
    game.emblem(puzzle.seat),
    h(
      'span',
      { class: 'who' },
      h('b', {}, listing.title),
      h('small', {}, `${capitalised(puzzle.grade)} puzzle ${puzzle.number}`),
    ),
  );

  return {
    title: () => title,
    draw: () =>
      layout({
        name: listing.name,
        title,
        lead: [card, status()],
        board: board.draw(frame()),
        move: asking,
        reword: (reason) => inPlayersWords(reason, game, frame()),
        panel: panel(),
      }),
    press(key) {
      const by = solution && STEP_KEYS[key];
      if (by) step(by);
      return Boolean(by) || board.press(key);
    },
  };
}
