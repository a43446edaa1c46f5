// The analysis board for Four-in-a-Row: every column's score, as the player moves both sides.

import { announce } from '../announce.js';
import { listingOf, post } from '../api.js';
import { loadGame } from '../games/load.js';
import { replacePlace } from '../lib/address.js';
import { classes, h, redraw } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { navigate } from '../navigation.js';
import { STEP_KEYS, layout, statusLine, stepper } from '../ui/layout.js';
import { button, field, input, problem } from '../ui/controls.js';
import { openDialog } from '../ui/dialog.js';
import { form, optionFields, optionProblem, submitButton } from '../ui/options.js';
import { Task, reasonOf } from '../ui/task.js';
import { analysisAddress } from './address.js';
import { Variation, drawTree } from './variations.js';

/** @import { Listing, Options } from '../api.js' */
/** @import { View } from '../games/view.js' */

/**
 * @typedef {{exact: boolean, words: string, columns: {column: number, score: number | null, outcome: string | null,
 *   best: boolean, label: string, words: string}[]}} Analysis
 */

const GAME = 'four';
const NAMES = ['First player', 'Second player'];

/** @type {(listing: Listing, options: Options, moves: string) => void} */
function showSetUp(listing, options, moves) {
  const loading = new Task();
  async function load() {
    const { view } = await post('position', { game: GAME, options, moves });
    await navigate(analysisAddress(options, view.history));
  }
  openDialog('Set up a position', () =>
    form(
      () => loading.run(load),
      field(
        'Moves, as columns',
        input(moves, (typed) => (moves = typed), { placeholder: '4453' }),
      ),
      optionFields(listing.options, options),
      optionProblem(listing.options, loading.problem),
      submitButton('Analyse', loading.busy),
    ),
  );
}

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name, query, signal }) {
  const [listing, game] = await Promise.all([listingOf(GAME), loadGame(GAME), loadStyles('coach')]);
  const options = Object.fromEntries(
    [...query].filter(([key]) => listing.options.some((spec) => spec.key === key)),
  );
  /** @type {(route: string, moves: string, stop?: AbortSignal) => Promise<any>} */
  const ask = (route, moves, stop) => post(route, { game: GAME, options, moves }, stop);
  const board = game.createBoard();
  const root = new Variation([]);
  const [moving, reviewing] = [new Task(), new Task()];
  /** @type {View} */
  let view = (await ask('position', decodeURIComponent(name))).view;
  let current = view.history.reduce((position, move) => position.after(move), root);
  /** @type {Analysis | undefined} */
  let analysis;
  /** @type {string | undefined} */
  let failure;
  let thinking = new AbortController();

  async function analyse() {
    thinking.abort();
    const { signal: stop } = (thinking = new AbortController());
    analysis = failure = undefined;
    try {
      analysis = await ask('analysis', current.moves.join(' '), stop);
      announce(analysis?.words ?? '');
    } catch (error) {
      if (!stop.aborted) failure = reasonOf(error);
    }
    redraw();
  }

  /** The tree grows only once the referee has allowed the moves. @type {(moves: string[], reach: () => Variation) => Promise<void>} */
  const show = (moves, reach) =>
    moving.run(async () => {
      view = (await ask('position', moves.join(' '), signal)).view;
      current = reach();
      replacePlace(analysisAddress(options, moves));
      void analyse();
    });
  /** @type {(position: Variation) => Promise<void>} */
  const goTo = (position) => show(position.moves, () => position);
  /** @type {(move: string) => Promise<void>} */
  const play = (move) => show([...current.moves, move], () => current.after(move));
  /** @type {(by: number) => Promise<void>} */
  const step = (by) => goTo(current.step(by));
  const review = async () =>
    navigate(`review/${(await post('paste', { options, moves: current.moves.join(' ') })).id}`);

  function status() {
    const { winners, to_move: mover } = view;
    if (winners)
      return statusLine(
        'over',
        winners.length ? `${NAMES[winners[0] - 1]} wins` : 'A draw',
        game.ending?.(view),
      );
    return statusLine(
      'waiting',
      `${NAMES[Number(mover) - 1]} to play`,
      failure ?? analysis?.words ?? 'Thinking…',
    );
  }

  function columns() {
    const rows = (analysis?.columns ?? []).map(({ score, best, words }) =>
      h('tr', { class: best && 'best' }, h('td', {}, words), h('td', {}, score ?? '')),
    );
    const head = h(
      'tr',
      {},
      ['With best play', 'Score'].map((label) => h('th', {}, label)),
    );
    return rows.length > 0 && h('div', { class: 'columns card' }, h('table', {}, head, rows));
  }

  const labels = () =>
    new Map(
      analysis?.columns.map(({ column, label, outcome, best }) => [
        String(column),
        { text: label, tone: classes(outcome ?? 'unknown', { best }) },
      ]),
    );

  signal.addEventListener('abort', () => thinking.abort());
  void analyse();

  return {
    title: () => 'Analysis board · Parlour',
    draw: () =>
      layout({
        name: GAME,
        title: 'Analysis board',
        lead: status(),
        board: board.draw({ view, legal: view.legal, names: NAMES, play, labels: labels(), rapid: true }),
        move: moving,
        panel: [
          h(
            'div',
            { class: 'steering card' },
            h(
              'div',
              { class: 'tree' },
              drawTree(root, current, goTo) ??
                h('small', {}, 'Play for both sides. Step back to try another line.'),
            ),
            stepper(step, { back: current !== root, forward: Boolean(current.latest) }),
          ),
          h(
            'div',
            { class: 'tools' },
            button('Paste or set up', () => showSetUp(listing, { ...options }, current.moves.join(' ')), {
              icon: 'upload',
            }),
            button('Review', () => reviewing.run(review), { icon: 'graph', disabled: current === root }),
          ),
          problem(reviewing.problem),
          columns(),
          h('small', {}, 'W9 wins in 9 moves, L4 loses in 4, and D draws. A percentage is an estimate.'),
        ],
      }),
    press(key) {
      const by = STEP_KEYS[key];
      // Here the arrows step through the moves, and A, S and D move the token.
      if (by) void step(by);
      return Boolean(by) || board.press(key);
    },
  };
}
