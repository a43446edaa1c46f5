// One puzzle. The page keeps the moves tried so far, and the server judges them.

import { announce } from '../announce.js';
import { get, listingOf, post } from '../api.js';
import { inPlayersWords, loadGame } from '../games/load.js';
import { h } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { capitalised, clamp, range } from '../lib/words.js';
import { navigate } from '../navigation.js';
import { playSound } from '../sound.js';
import { STEP_KEYS, layout, statusLine, stepper } from '../ui/layout.js';
import { button, linkButton } from '../ui/controls.js';
import { confirmFirst } from '../ui/dialog.js';
import { guidePlace, showRules } from '../ui/rules.js';
import { Task } from '../ui/task.js';

/** @import { JudgedAttempt, Puzzle, PuzzleOverview, PuzzleProgress as Progress } from '../types.js' */
/** @import { PuzzleSolution, PuzzleView } from '../types.js' */

/** @typedef {Omit<JudgedAttempt, 'reply'> & {tried: string[]}} Attempt */

const STATUS = {
  continue: { tone: 'yours studying', headline: 'Your turn' },
  solved: { tone: 'solved', headline: 'Solved!' },
  wrong: { tone: 'wrong', headline: 'Not quite' },
};

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<Progress>} */
async function progressIn({ game, grade }, signal) {
  /** @type {PuzzleOverview} */
  const { progress } = await get('puzzles', signal);
  return progress.filter((each) => each.game === game && each.grade === grade)[0];
}

/** Goes to the next of its grade that can still be solved. @type {(puzzle: Puzzle, progress: Progress) => Promise<void>} */
function goToNext({ game, grade, number }, { total, solved, revealed }) {
  const following = range(total - 1).map((index) => ((number + index) % total) + 1);
  const next = following.find((each) => !solved.includes(each) && !revealed.includes(each));
  return navigate(next ? `puzzle/${game}-${grade}-${next}` : 'puzzles');
}

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name: id, signal }) {
  /** @type {PuzzleView} */
  const { puzzle, view: start } = await get(`puzzles/${id}`, signal);
  const [progress, listing, game] = await Promise.all([
    progressIn(puzzle, signal),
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
  /** @type {(PuzzleSolution & {played: number}) | undefined} */
  let solution;
  let isSolved = progress.solved.includes(puzzle.number);
  let isRevealed = progress.revealed.includes(puzzle.number);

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
      /** @type {JudgedAttempt} */
      const { view, verdict, words } = await post(`puzzles/${id}/attempt`, { tried }, signal);
      attempts.push({ tried, view, verdict, words });
      isSolved ||= verdict === 'solved' && !isRevealed;
      announce(words);
      playSound(/** @type {const} */ ({ continue: 'move', solved: 'score', wrong: 'refuse' })[verdict]);
    });

  async function reveal() {
    /** @type {PuzzleSolution} */
    const line = await post(`puzzles/${id}/solution`, {}, signal);
    isRevealed = !isSolved;
    solution = { ...line, views: [start, ...line.views], played: 0 };
    announce(`${line.actions.join(', ')}. ${line.reason}`);
  }

  function askToReveal() {
    if (isSolved || isRevealed) return asking.run(reveal);
    const words = 'Once you have seen it, this puzzle cannot count as solved.';
    return confirmFirst(
      { title: 'See the solution?', words, no: 'Keep trying', yes: 'Show me', icon: 'eye' },
      () => asking.run(reveal),
    );
  }

  /** @type {(by: number) => void} */
  function step(by) {
    if (solution) solution.played = clamp(solution.played + by, 0, solution.actions.length);
  }

  function frame() {
    const { view, verdict, words } = latest();
    const common = { names, play, side: puzzle.seat, words: solution?.reason ?? words };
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
    const { verdict } = latest();
    const words = game.localise?.(frame().words) ?? frame().words;
    if (solution) return statusLine('studying', 'The solution', words);
    if (verdict === 'solved' && isRevealed) return statusLine('studying', 'That’s the line', words);
    return statusLine(STATUS[verdict].tone, STATUS[verdict].headline, words || puzzle.prompt);
  }

  function panel() {
    const { verdict } = latest();
    const finished = verdict === 'solved' || solution;
    const begun = attempts.length > 1 || solution;
    const can = solution && { back: solution.played > 0, forward: solution.played < solution.actions.length };
    const next = () => asking.run(async () => goToNext(puzzle, await progressIn(puzzle, signal)));
    return [
      can && h('div', { class: 'steering card' }, stepper(step, can)),
      h(
        'div',
        { class: 'tools' },
        !finished &&
          button('Undo', undo, { icon: 'undo', disabled: !begun, class: verdict === 'wrong' && 'primary' }),
        button('Start again', () => backTo(1), { icon: 'again', disabled: !begun }),
        !finished && button('Solution', askToReveal, { icon: 'eye' }),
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

  const card = () =>
    h(
      'div',
      { class: 'player' },
      game.emblem(puzzle.seat),
      h(
        'span',
        { class: 'who' },
        h('b', {}, listing.title),
        h('small', {}, `${capitalised(puzzle.grade)} puzzle ${puzzle.number}`),
      ),
      isSolved && h('span', { class: 'badge win' }, 'Solved'),
      isRevealed && h('span', { class: 'badge' }, 'Solution seen'),
    );

  return {
    title: () => title,
    draw: () =>
      layout({
        name: listing.name,
        title,
        lead: [card(), status()],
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
