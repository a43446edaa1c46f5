// The analysis board for Four-in-a-Row: every column's score, as the player moves both sides.

import { announce } from '../announce.js';
import { catalog, post } from '../api.js';
import { loadGame } from '../games/load.js';
import { viewAfter } from '../games/position.js';
import { replacePlace } from '../lib/address.js';
import { classes, h, redraw } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { navigate } from '../navigation.js';
import { STEP_KEYS, layout, statusLine, stepper } from '../ui/layout.js';
import { button } from '../ui/controls.js';
import { Task, reasonOf } from '../ui/task.js';
import { analysisAddress, optionsIn, reviewAddress } from './address.js';
import { analyseText, showPaste } from './paste.js';
import { SIDES } from './reviewed-game.js';
import { Variation, drawTree } from './variations.js';

/** @import { Editor } from '../games/game.js' */
/** @import { Columns } from '../types.js' */

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name, query, signal }) {
  const listing = (await catalog()).filter(({ traits }) => traits.solvable)[0];
  const [game] = await Promise.all([loadGame(listing.name), loadStyles('coach')]);
  const options = optionsIn(listing, query);
  const board = game.createBoard();
  const root = new Variation([]);
  const moving = new Task();
  let view = await viewAfter(listing.name, options, decodeURIComponent(name), signal);
  let current = view.history.reduce((position, move) => position.after(move), root);
  /** @type {Columns | undefined} */
  let analysis;
  /** @type {string | undefined} */
  let failure;
  let thinking = new AbortController();
  /** What was entered while the server was still answering. @type {(() => Promise<void>)[]} */
  const queue = [];
  /** @type {Editor | undefined} */
  let editor;

  async function analyse() {
    thinking.abort();
    const { signal: stop } = (thinking = new AbortController());
    analysis = failure = undefined;
    try {
      /** @type {Columns} */
      const answer = await post(
        'analysis',
        { game: listing.name, options, moves: current.moves.join(' ') },
        stop,
      );
      analysis = answer;
      announce(answer.words);
    } catch (error) {
      if (!stop.aborted) failure = reasonOf(error);
    }
    redraw();
  }

  /** The tree grows only once the referee has allowed the moves. @type {(moves: string[], reach: () => Variation) => Promise<void>} */
  async function show(moves, reach) {
    thinking.abort();
    view = await viewAfter(listing.name, options, moves.join(' '), signal);
    current = reach();
    analysis = failure = undefined;
    replacePlace(analysisAddress(options, moves));
    redraw();
  }

  /** A refusal also drops what was entered after it, which was meant for another position. @type {(work: () => Promise<void>) => Promise<void>} */
  async function inTurn(work) {
    queue.push(work);
    if (moving.busy) return;
    await moving.run(async () => {
      for (let next = queue.shift(); next; next = queue.shift()) await next();
    });
    queue.length = 0;
    if (!analysis && !signal.aborted) void analyse();
  }

  /** @type {(position: Variation) => Promise<void>} */
  const showKnown = (position) => show(position.moves, () => position);
  /** @type {(position: Variation) => Promise<void>} */
  const goTo = (position) => inTurn(() => showKnown(position));
  /** @type {(move: string) => Promise<void>} */
  const play = (move) => inTurn(() => show([...current.moves, move], () => current.after(move)));
  /** @type {(by: number) => Promise<void>} */
  const step = (by) => inTurn(() => showKnown(current.step(by)));
  const review = () => navigate(reviewAddress(listing.name, options, current.moves));

  function status() {
    const { winners, to_move: mover } = view;
    if (editor)
      return statusLine('yours', 'Set up a position', 'Place the tokens in any order, and press Analyse.');
    if (winners)
      return statusLine(
        'over',
        winners.length ? `${SIDES[winners[0] - 1]} wins` : 'A draw',
        game.ending?.(view),
      );
    return statusLine(
      'waiting',
      `${SIDES[Number(mover) - 1]} to play`,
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

  const studying = () => [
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
      button('Paste', () => showPaste(listing, { ...options }, current.moves.join(' '), signal), {
        icon: 'upload',
      }),
      game.createEditor && button('Set up', () => (editor = game.createEditor?.(view)), { icon: 'plus' }),
      button('Review', review, { icon: 'graph', disabled: current === root }),
    ),
    columns(),
    h('small', {}, 'W9 wins in 9 moves, L4 loses in 4, and D draws. A percentage is an estimate.'),
  ];

  /** @type {(editor: Editor) => import('../lib/dom.js').Child} */
  const settingUp = ({ controls, clear, text }) => [
    controls(),
    h(
      'div',
      { class: 'tools' },
      button('Cancel', () => (editor = moving.problem = undefined)),
      button('Clear', clear),
      button('Analyse', () => moving.run(() => analyseText(listing.name, options, text(), signal)), {
        class: 'primary',
      }),
    ),
  ];

  signal.addEventListener('abort', () => thinking.abort());
  void analyse();

  return {
    title: () => 'Analysis board · Parlour',
    draw() {
      const frame = editor?.frame() ?? { view, legal: view.legal, play, labels: labels(), rapid: true };
      return layout({
        name: listing.name,
        title: 'Analysis board',
        lead: status(),
        board: board.draw({ ...frame, names: SIDES }),
        move: moving,
        panel: editor ? settingUp(editor) : studying(),
      });
    },
    press(key) {
      const by = !editor && STEP_KEYS[key];
      // Here the arrows step through the moves, and A, S and D move the token.
      if (by) void step(by);
      return Boolean(by) || board.press(key);
    },
  };
}
