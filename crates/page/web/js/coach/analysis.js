// The analysis board: the best turns of any position, as the player moves for every side.

import { announce } from '../announce.js';
import { catalog, post } from '../api.js';
import { inPlayersWords, loadGame } from '../games/load.js';
import { playFrom, positionOf } from '../games/position.js';
import { replacePlace } from '../lib/address.js';
import { classes, h, redraw } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { listed } from '../lib/words.js';
import { navigate } from '../navigation.js';
import { players } from '../table/players.js';
import { button, linkButton } from '../ui/controls.js';
import { STEP_KEYS, layout, showBoard, statusLine, stepper } from '../ui/layout.js';
import { Task } from '../ui/task.js';
import { analysisAddress, reviewAddress, startIn } from './address.js';
import { Findings, candidateList } from './candidates.js';
import { gameTabs } from './game-tabs.js';
import { showPaste } from './paste.js';
import { seatsAgainstComputer, sidesOf } from './reviewed-game.js';
import { createSettingUp } from './setting-up.js';
import { Variation, drawTree } from './variations.js';

/** @import { Created, RankedTurn } from '../types.js' */

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name, query, signal }) {
  const listings = await catalog();
  const named = listings.find((each) => each.name === name);
  const listing = named ?? listings.filter(({ traits }) => traits.takes_pasted_moves)[0];
  const [game, start] = await Promise.all([
    loadGame(listing.name),
    startIn(listing, query),
    loadStyles('coach'),
  ]);
  const createEditor = (await game.loadEditor?.())?.createEditor;
  // Without a position, a game with secrets has nothing to look at yet.
  const isBlank = listing.traits.hides_things && !start.position;
  if (isBlank) start.options = { ...game.boxed, ...start.options };
  const opened = await playFrom(start, named ? (query.get('moves') ?? '') : decodeURIComponent(name), signal);
  if (!opened.view.from_position) start.position = undefined;

  const board = game.createBoard();
  const moving = new Task();
  let { view } = opened;
  const names = sidesOf(view);
  const root = Variation.leftAt(await analysisAddress(listing, start, view.history));
  let current = root.along(opened.events);
  /** @type {WeakMap<Variation, Findings>} */
  const known = new WeakMap();
  /** The actions of the candidate that was touched. @type {string | undefined} */
  let touched;
  let thinking = new AbortController();
  /** What was entered while the server was still answering. @type {(() => Promise<void>)[]} */
  const queue = [];
  /** @type {ReturnType<typeof createSettingUp>} */
  let settingUp;

  const tabs = gameTabs(listings, listing, (each) => `analysis/${each.name}`);
  const mayMove = () => view.seat !== null && view.to_move === view.seat;

  function findings() {
    if (!known.has(current)) known.set(current, new Findings());
    return /** @type {Findings} */ (known.get(current));
  }

  async function analyse() {
    thinking.abort();
    const { signal: stop } = (thinking = new AbortController());
    const found = findings();
    await found.sharpen(listing, { ...start, moves: view.history.join(' ') }, mayMove(), stop);
    const words = found.columns?.words ?? found.analysis?.candidates[0].reason;
    if (!stop.aborted) announce([found.rank?.words, words].join(' ').trim());
  }

  /** The tree grows only once the referee has allowed the moves. @type {(moves: string[]) => Promise<void>} */
  async function show(moves) {
    thinking.abort();
    const reached = await playFrom(start, moves.join(' '), signal);
    const place = await analysisAddress(listing, start, reached.view.history);
    signal.throwIfAborted();
    [view, current, touched] = [reached.view, root.along(reached.events), undefined];
    replacePlace(place);
    root.leaveAt(place);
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
    if (!signal.aborted) void analyse();
  }

  /** @type {(position: Variation) => Promise<void>} */
  const goTo = (position) => inTurn(() => show(position.moves));
  /** @type {(...moves: string[]) => Promise<void>} */
  const play = (...moves) => inTurn(() => show([...view.history, ...moves]));
  /** @type {(by: number) => Promise<void>} */
  const step = (by) => inTurn(() => show(current.step(by).moves));
  const review = async () => navigate(await reviewAddress(start, view.history));

  async function playOn() {
    const from = { ...start, position: positionOf(view), seats: seatsAgainstComputer(view) };
    /** @type {Created} */
    const table = await post('tables', from, signal);
    await navigate(`t/${table.id}`);
  }

  function setUp() {
    thinking.abort();
    const cancel = () => inTurn(() => show(view.history).then(() => void (settingUp = undefined)));
    const from = { listing, createEditor, options: start.options, view, signal };
    settingUp = createSettingUp(from, {
      cancel: isBlank || (view.seat === null && listing.traits.hides_things) ? undefined : cancel,
      tabs,
    });
  }

  /** Where the solver labels the columns, the board needs no other pointer to the best. */
  function shownTurn() {
    const candidates = findings().analysis?.candidates ?? [];
    const first = listing.traits.solvable ? undefined : candidates[0];
    return candidates.find(({ actions }) => `${actions}` === touched) ?? first;
  }

  function status() {
    const { winners, to_move: mover } = view;
    const { rank, failure, columns, analysis } = findings();
    if (winners) {
      const won = `${listed(winners.map((seat) => names[seat - 1]))} ${winners.length > 1 ? 'win' : 'wins'}`;
      return statusLine('over', winners.length ? won : 'A draw', game.ending?.(view));
    }
    const headline = typeof mover === 'number' ? `${names[mover - 1]} to play` : 'What does chance bring?';
    const outlook = mayMove() && !analysis ? 'Thinking…' : game.prompt(view);
    const words = listing.traits.solvable ? (columns?.words ?? 'Thinking…') : outlook;
    return statusLine('waiting', headline, failure ?? [rank?.words, words].join(' ').trim());
  }

  const labels = () =>
    new Map(
      findings().columns?.columns.map(({ column, label, outcome, best }) => [
        String(column),
        { text: label, tone: classes(outcome ?? 'unknown', { best }) },
      ]),
    );

  /** @type {(turn: RankedTurn) => void} */
  function touch({ actions }) {
    touched = `${actions}`;
    showBoard();
  }

  const isUntouched = () => !start.position && !root.children.length;

  const panel = () => [
    isUntouched()
      ? tabs
      : h(
          'div',
          { class: 'steering card' },
          stepper(step, { back: current !== root, forward: Boolean(current.latest) }),
        ),
    candidateList(game, findings(), {
      shown: shownTurn(),
      show: touch,
      play: ({ actions }) => play(...actions),
    }),
    h(
      'div',
      { class: 'steering card' },
      h(
        'div',
        { class: 'tree' },
        drawTree(game, root, current, goTo) ??
          h('small', {}, 'Play for every side. Step back to try another line.'),
      ),
    ),
    h(
      'div',
      { class: 'tools' },
      button('Paste', () => showPaste(listing, { ...start.options }, view, signal), { icon: 'upload' }),
      createEditor && button('Set up', setUp, { icon: 'plus' }),
      button('Review', review, { icon: 'graph', disabled: current === root }),
      button('Play on', () => moving.run(playOn), { icon: 'computer', disabled: !mayMove() }),
    ),
    listing.traits.solvable &&
      h('small', {}, 'W9 wins in 9 moves, L4 loses in 4, and D draws. A percentage is an estimate.'),
    !isUntouched() && tabs,
    listing.traits.has_chance &&
      linkButton('Keep score of a real table', `score/${listing.name}`, { class: 'button bare' }),
  ];

  signal.addEventListener('abort', () => thinking.abort());
  if (isBlank || query.has('edit')) setUp();
  if (!settingUp) void analyse();

  return {
    title: () => 'Analysis board · Parlour',
    draw() {
      if (settingUp) return settingUp.draw();
      const unplay = current === root ? undefined : () => void step(-1);
      const { actions: marks, reason: words } = shownTurn() ?? {};
      const { legal } = view;
      const frame = {
        view,
        legal,
        names,
        play,
        unplay,
        marks,
        words,
        labels: labels(),
        rapid: true,
        whatIf: true,
      };
      return layout({
        name: listing.name,
        title: 'Analysis board',
        lead: [
          game.standing(view, 1) &&
            players(
              game,
              view,
              names.map((each) => each.replace(' player', '')),
            ),
          status(),
        ],
        board: board.draw(frame),
        move: moving,
        reword: (reason) => inPlayersWords(reason, game, frame),
        panel: h('div', { class: 'analysing' }, panel()),
      });
    },
    press(key) {
      if (settingUp) return Boolean(settingUp.press?.(key));
      // Where a move is one key, the arrows step through the moves. Elsewhere they belong to the board.
      const by = STEP_KEYS[key];
      if (!(by && listing.traits.takes_pasted_moves) && board.press(key)) return true;
      if (by) void step(by);
      return Boolean(by);
    },
  };
}
