// A game, gone through turn by turn with the coach.

import { announce } from '../announce.js';
import { listingOf } from '../api.js';
import { loadGame } from '../games/load.js';
import { positionOf } from '../games/position.js';
import { placeOf, replacePlace } from '../lib/address.js';
import { h, redraw } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { clamp, counted } from '../lib/words.js';
import { navigate } from '../navigation.js';
import { moveList } from '../table/moves.js';
import { players } from '../table/players.js';
import { button, linkButton, segments } from '../ui/controls.js';
import { STEP_KEYS, layout, showBoard, stepper } from '../ui/layout.js';
import { Task, reasonOf } from '../ui/task.js';
import { analysisAddress } from './address.js';
import { readReview } from './fetch-review.js';
import { graph } from './graph.js';
import { createLesson } from './lesson.js';
import { movesToReview, tableToReview } from './reviewed-game.js';
import { judging, lessonList, scorecard, symbol, turnHeading } from './verdicts.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Review, ReviewedTurn } from '../types.js' */

/**
 * The position after the turn with this number. With `better`, it is that far into the turn's better line instead.
 * @typedef {{number: number, better?: number}} Spot
 */

const FAULTS = ['inaccuracy', 'mistake', 'blunder'];

/** The latest whole review, so that coming back to it takes no time. @type {{of?: string, review?: Review}} */
let kept = {};

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name, query, signal }) {
  const reviewed = await (query.has('moves')
    ? movesToReview(name, query, signal)
    : tableToReview(name, signal));
  const { names } = reviewed;
  let side = names[Number(query.get('seat')) - 1] ? Number(query.get('seat')) : reviewed.side;
  const linkedTurn = /^\d+$/.test(query.get('turn') ?? '') ? Number(query.get('turn')) : undefined;
  const [listing, game] = await Promise.all([
    listingOf(reviewed.game),
    loadGame(reviewed.game),
    loadStyles('coach'),
  ]);
  const board = game.createBoard();
  const [reviewing, asking] = [new Task(), new Task()];
  const stopping = new AbortController();
  signal.addEventListener('abort', () => stopping.abort());
  /** The turns that are judged so far, in the order of play. @type {ReviewedTurn[]} */
  let turns = [];
  let progress = { done: 0, total: 1 };
  /** @type {Review | undefined} */
  let review;
  /** The board and its words change together, once the position has come. */
  let shown = { spot: /** @type {Spot | undefined} */ (undefined), view: reviewed.view };
  /** Where the board is going. @type {Spot | undefined} */
  let wanted;
  let hasSteered = false;
  /** @type {Awaited<ReturnType<typeof createLesson>> | undefined} */
  let lesson;

  /** @type {(key: string, value: number) => void} */
  function putInAddress(key, value) {
    query.set(key, String(value));
    if (!signal.aborted) replacePlace(`${placeOf().split('?')[0]}?${query}`);
  }

  /** @type {(spot: Spot | undefined) => ReviewedTurn | undefined} */
  const turnAt = (spot) => turns.find(({ number }) => number === spot?.number);
  const ends = () => ({ first: turns[0].number - 1, last: turns[turns.length - 1].number });

  /** @type {(number: number, better?: number) => Promise<void>} */
  async function show(number, better) {
    const spot = (wanted = { number: clamp(number, ends().first, ends().last), better });
    const turn = turnAt(spot);
    const { seat, from, to } = turn ?? turns[0];
    const line = better === undefined ? [] : (turn?.better?.actions.slice(0, better) ?? []);
    try {
      const view = await reviewed.viewAt(turn && better === undefined ? to : from, line, seat);
      if (wanted !== spot) return;
      [shown, asking.problem] = [{ spot, view }, undefined];
      if (hasSteered) putInAddress('turn', spot.number);
      if (turn && better === undefined) announce(`${names[seat - 1]}: ${turn.words}`);
    } catch (error) {
      if (wanted === spot) [wanted, asking.problem] = [shown.spot, reasonOf(error)];
    }
    redraw();
  }

  /** @type {typeof show} */
  function goTo(number, better) {
    hasSteered = true;
    return show(number, better);
  }

  /** Steps through the better line while it is shown, and otherwise through the game. @type {(by: number) => unknown} */
  function step(by) {
    if (!turns.length) return undefined;
    const { number, better } = wanted ?? { number: ends().last };
    if (better === undefined) return goTo(number + by);
    return goTo(number, clamp(better + by, 0, turnAt(wanted)?.better?.actions.length ?? 0));
  }

  /** @type {(from: {from: number}) => Promise<void>} */
  const tryAgain = ({ from }) => asking.run(() => reviewed.tryAgain(from));

  /** The position in which a turn was chosen, as its player saw it. @type {(turn: ReviewedTurn) => Promise<import('../games/position.js').Start>} */
  const startOf = async ({ from, seat }) => ({
    game: listing.name,
    options: reviewed.options,
    position: positionOf(await reviewed.viewAt(from, [], seat)),
  });

  /** @type {(turn: ReviewedTurn) => Promise<void>} */
  async function analyse(turn) {
    const [start, { history }] = await Promise.all([
      startOf(turn),
      reviewed.viewAt(turn.from, [], turn.seat),
    ]);
    putInAddress('turn', turn.number);
    // Where moves are short to write, the board gets them all.
    const [from, moves] = listing.traits.takes_pasted_moves
      ? [{ ...start, position: undefined }, history]
      : [start, []];
    await navigate(await analysisAddress(listing, from, moves));
  }

  const faults = () =>
    turns.filter(({ seat, mark, better }) => seat === side && better && FAULTS.includes(mark ?? ''));

  async function learn() {
    const exercises = faults().flatMap((turn) =>
      turn.better ? { start: () => startOf(turn), played: turn.actions, better: turn.better, names } : [],
    );
    lesson = await createLesson(
      exercises,
      { label: 'The review', leave: () => (lesson = undefined) },
      signal,
    );
    scrollTo(0, 0);
  }

  /** @type {(seat: string) => void} */
  const switchTo = (seat) => putInAddress('seat', (side = Number(seat)));

  /** @type {(spot: Spot | undefined) => string | undefined} */
  const wordsAt = (spot) => (spot?.better === undefined ? turnAt(spot)?.words : turnAt(spot)?.better?.reason);

  /** @type {(index: number) => Promise<void> | undefined} */
  function visit(index) {
    showBoard();
    return review && goTo(review.turns[index].number);
  }

  /** @type {(spot: Spot) => Child} */
  function comment(spot) {
    const turn = turnAt(spot);
    if (!turn) {
      const heading = spot.number ? `Before turn ${spot.number + 1}` : 'The start';
      return h('div', { class: 'comment' }, h('h2', {}, heading), h('p', {}, review?.basis));
    }
    const exploring = spot.better !== undefined;
    const isTurningPoint = turn === review?.turns[review.turning_point ?? -1];
    const better = exploring
      ? button('Back to the game', () => goTo(turn.number), { key: 'better' })
      : button('Show better', () => goTo(turn.number, 0), { key: 'better', class: 'primary', icon: 'hint' });
    return h(
      'div',
      { class: 'comment' },
      exploring
        ? [
            h('h2', {}, 'Better was'),
            h('p', { class: 'notation' }, game.notate(turn.better?.actions ?? [], true)),
          ]
        : turnHeading(turn, names[turn.seat - 1], isTurningPoint),
      h('p', {}, game.localise?.(wordsAt(spot) ?? '') ?? wordsAt(spot)),
      h(
        'div',
        { class: 'row fill' },
        turn.better && better,
        button('Analyse', () => asking.run(() => analyse(turn)), { icon: 'search' }),
        button('Try again from here', () => tryAgain(turn)),
      ),
    );
  }

  /** @type {(spot: Spot) => Child} */
  function steering(spot) {
    const { number, better } = spot;
    const can =
      better === undefined
        ? { back: number > ends().first, forward: number < ends().last }
        : { back: better > 0, forward: better !== turnAt(spot)?.better?.actions.length };
    return h('div', { class: 'steering card' }, stepper(step, can), comment(spot));
  }

  function footer() {
    const turningPoint = review?.turning_point ?? null;
    return h(
      'div',
      { class: 'table-footer' },
      linkButton('The game', reviewed.place, { class: 'button bare', icon: 'left' }),
      turningPoint !== null &&
        button('Turning point', () => visit(turningPoint), { class: 'bare', icon: 'graph' }),
    );
  }

  function panel() {
    const { spot } = shown;
    const choose = (/** @type {ReviewedTurn} */ turn) => goTo(turn.number);
    const chart = { turns, seat: side, names, exact: review?.exact, current: spot?.number, choose: goTo };
    const list = { game, names, turns, current: turnAt(spot), choose, note: symbol };
    return [
      spot && steering(spot),
      review &&
        faults().length > 0 &&
        button(`Learn from ${counted(faults().length, 'mistake')}`, () => asking.run(learn), {
          key: 'learn',
          class: 'primary',
          icon: 'puzzle',
        }),
      h(
        'div',
        { class: 'overview card' },
        review ? h('p', {}, review.summary) : judging(progress, reviewing, stopping),
        turns.length > 0 && graph(chart),
      ),
      segments(
        'Seen as',
        names.map((player, index) => [String(index + 1), player]),
        String(side),
        switchTo,
      ),
      review && lessonList(review.lessons, names, { visit, tryAgain }),
      turns.length > 0 && h('div', { class: 'history card' }, moveList(list)),
      review && scorecard(review, game),
      footer(),
    ];
  }

  void reviewing.run(async () => {
    const of = `${reviewed.place} ${reviewed.view.history} ${reviewed.view.winners}`;
    review = kept.of === of ? kept.review : undefined;
    review ??= await readReview(await reviewed.review(stopping.signal), ({ done, total, turn }) => {
      progress = { done, total };
      if (turn) turns = [turn, ...turns].sort((a, b) => a.number - b.number);
      if (turn && (!wanted || (turn.number === linkedTurn && !hasSteered))) void show(turn.number);
      redraw();
    });
    turns = review.turns.slice(review.judged_from);
    if (!review.judged_from) kept = { of, review };
    announce(review.summary);
    if (turns.length && !hasSteered)
      await show(linkedTurn ?? review.turns[review.turning_point ?? -1]?.number ?? Infinity);
  });

  return {
    title: () => `Review · ${listing.title}`,
    draw() {
      if (lesson) return lesson.draw();
      const { spot, view } = shown;
      const marks = spot?.better === undefined ? [] : turnAt(spot)?.better?.actions.slice(spot.better);
      return layout({
        name: listing.name,
        title: `Review of a game of ${listing.title}`,
        lead: players(game, view, names),
        board: board.draw({
          view,
          marks,
          words: wordsAt(spot),
          legal: [],
          names,
          play() {},
          readOnly: true,
          side,
        }),
        move: asking,
        panel: panel(),
      });
    },
    press(key) {
      if (lesson) return Boolean(lesson.press?.(key));
      const by = STEP_KEYS[key];
      if (by) step(by);
      return Boolean(by) || board.press(key);
    },
  };
}
