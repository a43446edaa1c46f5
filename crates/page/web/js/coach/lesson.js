// Going through mistakes: at each the player tries a turn, and hears how good it is before seeing the answer.

import { announce } from '../announce.js';
import { post } from '../api.js';
import { inPlayersWords, loadGame } from '../games/load.js';
import { playFrom } from '../games/position.js';
import { h } from '../lib/dom.js';
import { playSound } from '../sound.js';
import { players } from '../table/players.js';
import { button } from '../ui/controls.js';
import { layout, statusLine } from '../ui/layout.js';
import { Task } from '../ui/task.js';

/** @import { Start } from '../games/position.js' */
/** @import { CommonView as View, SuggestedLine, TryVerdict } from '../types.js' */

/**
 * @typedef {object} Exercise
 * @property {() => Promise<Start>} start The position before the mistake, as its player saw it.
 * @property {string[]} played
 * @property {SuggestedLine} better
 * @property {string[]} [names]
 * @property {(isSolved: boolean) => Promise<unknown>} [report] Hears what came of the first try.
 */

/** @type {(exercise: Exercise, signal: AbortSignal) => Promise<{start: Start, views: View[], game: import('../games/game.js').Game}>} */
async function load(exercise, signal) {
  const start = await exercise.start();
  const [{ view }, game] = await Promise.all([playFrom(start, '', signal), loadGame(start.game)]);
  return { start, views: [view], game };
}

/**
 * @param {Exercise[]} exercises At least one.
 * @param {{label: string, leave: () => unknown}} exit
 * @param {AbortSignal} signal
 * @returns {Promise<Pick<import('../navigation.js').Screen, 'draw' | 'press'>>}
 */
export async function createLesson(exercises, exit, signal) {
  let index = 0;
  let { start, views, game } = await load(exercises[0], signal);
  let board = game.createBoard();
  /** @type {string[]} */
  let tried = [];
  /** @type {TryVerdict | undefined} */
  let verdict;
  let showsAnswer = false;
  /** By exercise, whether the first try was sound. @type {boolean[]} */
  const results = [];
  const asking = new Task();

  const seat = () => Number(views[0].to_move);
  const isLast = () => index + 1 === exercises.length;

  /** @type {(isSolved: boolean) => Promise<void>} */
  async function report(isSolved) {
    if (index in results) return;
    results[index] = isSolved;
    await exercises[index].report?.(isSolved);
  }

  /** @type {(length: number) => void} */
  function backTo(length) {
    [tried, views] = [tried.slice(0, length), views.slice(0, length + 1)];
    [verdict, showsAnswer, asking.problem] = [undefined, false, undefined];
  }

  /** @type {(action: string) => Promise<void>} */
  const play = (action) =>
    asking.run(async () => {
      const turn = [...tried, action];
      const { view } = await playFrom(start, turn.join(' '), signal);
      const isOver = view.to_move !== seat();
      /** @type {TryVerdict | undefined} */
      const judged = isOver ? await post('verdict', { ...start, moves: turn.join(' ') }, signal) : undefined;
      [tried, views, verdict] = [turn, [...views, view], judged];
      playSound(judged ? (judged.sound ? 'score' : 'refuse') : 'move');
      if (!judged) return;
      announce(`${judged.headline} ${judged.words}`);
      await report(judged.sound);
    });

  async function reveal() {
    backTo(0);
    showsAnswer = true;
    announce(`${exercises[index].better.actions.join(', ')}. ${exercises[index].better.reason}`);
    await report(false);
  }

  async function next() {
    if (isLast()) return exit.leave();
    ({ start, views, game } = await load(exercises[index + 1], signal));
    [index, board] = [index + 1, game.createBoard()];
    return backTo(0);
  }

  /** @returns {[tone: string, headline: string, words: string]} */
  function status() {
    if (showsAnswer) return ['studying', 'The answer', exercises[index].better.reason];
    if (verdict) return [verdict.sound ? 'solved' : 'wrong', verdict.headline, verdict.words];
    return [
      'yours studying',
      'Find a better turn',
      asking.busy ? 'Thinking…' : game.prompt(views[views.length - 1]),
    ];
  }

  function panel() {
    const isDone = showsAnswer || verdict?.sound;
    const solved = results.filter(Boolean).length;
    return h(
      'div',
      { class: 'learning' },
      h(
        'div',
        { class: 'tools' },
        button('Try again', () => backTo(0), {
          icon: 'again',
          disabled: !tried.length && !showsAnswer,
          class: verdict && !isDone && 'primary',
        }),
        button('Answer', () => asking.run(reveal), { icon: 'eye', disabled: showsAnswer }),
        button(isDone ? (isLast() ? 'Finish' : 'Next') : 'Skip', () => asking.run(next), {
          key: 'next',
          icon: 'right',
          class: isDone && 'primary',
        }),
      ),
      h(
        'div',
        { class: 'comment card' },
        h('h2', {}, `Mistake ${index + 1} of ${exercises.length}`),
        h('p', { class: 'notation' }, h('span', {}, 'The game went: '), game.notate(exercises[index].played)),
        results.length > 0 && h('small', {}, `${solved} put right at the first try.`),
      ),
      h('div', { class: 'table-footer' }, button(exit.label, exit.leave, { class: 'bare', icon: 'left' })),
    );
  }

  return {
    draw() {
      const view = views[views.length - 1];
      const names =
        exercises[index].names ??
        view.scores.map((_, place) => (place + 1 === seat() ? 'You' : `Player ${place + 1}`));
      const [tone, headline, words] = status();
      const isOpen = !verdict && !showsAnswer;
      const frame = {
        ...{ view, names, play, words, side: seat(), readOnly: !isOpen },
        legal: isOpen ? view.legal : [],
        unplay: isOpen && tried.length ? () => backTo(tried.length - 1) : undefined,
        marks: showsAnswer ? exercises[index].better.actions : [],
      };
      return layout({
        name: start.game,
        title: 'Learn from your mistakes',
        lead: [players(game, view, names), statusLine(tone, headline, game.localise?.(words) ?? words)],
        board: h('div', { key: index, class: 'contents' }, board.draw(frame)),
        move: asking,
        reword: (reason) => inPlayersWords(reason, game, frame),
        panel: panel(),
      });
    },
    press: (key) => board.press(key),
  };
}
