// A game, gone through turn by turn with the coach.

import { announce } from '../announce.js';
import { get, listingOf, post } from '../api.js';
import { loadGame } from '../games/load.js';
import { h, redraw } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { clamp } from '../lib/words.js';
import { navigate } from '../navigation.js';
import { moveList } from '../table/moves.js';
import { players } from '../table/players.js';
import { STEP_KEYS, layout, statusLine, stepper } from '../ui/layout.js';
import { button, linkButton, problem } from '../ui/controls.js';
import { Task, reasonOf } from '../ui/task.js';
import { analysisAddress } from './address.js';
import { fetchReview } from './fetch-review.js';
import { graph } from './graph.js';
import { scorecard, symbol, turnHeading } from './verdicts.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Review, ReviewedTurn } from './fetch-review.js' */

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name: id, signal }) {
  /** @type {import('../table/session.js').State} */
  const table = await get(`tables/${id}`);
  const [listing, game] = await Promise.all([
    listingOf(table.game),
    loadGame(table.game),
    loadStyles('coach'),
  ]);
  const names = table.seats.map(({ name }) => name ?? '');
  const mine = table.you.seats[0] ?? 1;
  const board = game.createBoard();
  const [reviewing, retrying] = [new Task(), new Task()];
  /** @type {Review | undefined} */
  let review;
  let progress = 0;
  /** The turn in question, -1 before the first, and how much of its better line has been played, if that is shown. */
  let place = { turn: -1, better: /** @type {number | undefined} */ (undefined) };
  let shown = { view: table.view, marks: /** @type {string[]} */ ([]) };

  /** @type {(turn: number, better?: number) => Promise<void>} */
  async function goTo(turn, better) {
    const turns = review?.turns ?? [];
    const wanted = (place = { turn: clamp(turn, -1, turns.length - 1), better });
    const { seat, from, to, better: line, words } = turns[Math.max(0, wanted.turn)];
    const ply = wanted.turn < 0 || better !== undefined ? from : to;
    const advice = better === undefined ? [] : (line?.actions ?? []);
    const query = new URLSearchParams({ then: advice.slice(0, better).join(' ') });
    if (table.status === 'over') query.set('seat', String(seat));
    if (wanted.turn >= 0 && better === undefined) announce(`${names[seat - 1]}: ${words}`);
    try {
      const { view } = await get(`tables/${id}/positions/${ply}?${query}`, signal);
      if (place === wanted) shown = { view, marks: advice.slice(better) };
    } catch (error) {
      retrying.problem = reasonOf(error);
    }
    redraw();
  }

  /** Steps through the better line while it is shown, and otherwise through the game. @type {(by: number) => unknown} */
  function step(by) {
    const { turn, better } = place;
    if (better === undefined) return review?.turns.length && goTo(turn + by);
    return goTo(turn, clamp(better + by, 0, review?.turns[turn].better?.actions.length ?? 0));
  }

  /** @type {(turn: ReviewedTurn) => Promise<void>} */
  const retry = ({ from }) =>
    retrying.run(async () => navigate(`t/${(await post(`tables/${id}/retry`, { ply: from })).id}`));

  /** @type {(done: Review) => Child} */
  function comment({ turns, turning_point: turningPoint, basis }) {
    const turn = turns[place.turn];
    if (!turn) return h('div', { class: 'comment' }, h('h2', {}, 'The start'), h('p', {}, basis));
    const exploring = place.better !== undefined;
    const heading = turnHeading(turn, names[turn.seat - 1], place.turn === turningPoint);
    const better = exploring
      ? button('Back to the game', () => goTo(place.turn), { key: 'better' })
      : button('Show better', () => goTo(place.turn, 0), { key: 'better', class: 'primary', icon: 'hint' });
    return h(
      'div',
      { class: 'comment' },
      exploring
        ? [h('h2', {}, 'Better was'), h('p', { class: 'notation' }, game.notate(turn.better?.actions ?? []))]
        : heading,
      h('p', {}, exploring ? turn.better?.reason : turn.words),
      h(
        'div',
        { class: 'row fill' },
        turn.better && better,
        button('Try again from here', () => retry(turn)),
      ),
    );
  }

  /** @type {(done: Review) => Child} */
  function panel(done) {
    const { turns, turning_point: turningPoint } = done;
    const { turn, better } = place;
    const last = better === undefined ? turns.length - 1 : turns[turn].better?.actions.length;
    const can = { back: better === undefined ? turn >= 0 : better > 0, forward: (better ?? turn) !== last };
    const choose = (/** @type {ReviewedTurn} */ chosen) => goTo(turns.indexOf(chosen));
    return [
      h('div', { class: 'steering card' }, stepper(step, can), comment(done)),
      h('div', { class: 'overview card' }, h('p', {}, done.summary), graph(done, mine, turn, goTo)),
      problem(retrying.problem),
      h(
        'div',
        { class: 'history card' },
        moveList({ game, names, turns, current: turns[turn], choose, note: symbol }),
      ),
      scorecard(done, game),
      h(
        'div',
        { class: 'table-footer' },
        linkButton('The game', `t/${id}`, { class: 'button bare', icon: 'left' }),
        turningPoint !== null &&
          button('Turning point', () => goTo(turningPoint), { class: 'bare', icon: 'graph' }),
        game.analysable &&
          linkButton('Analyse', analysisAddress(table.options, shown.view.history), {
            class: 'button bare',
            icon: 'search',
          }),
      ),
    ];
  }

  void reviewing.run(async () => {
    review = await fetchReview(id, signal, (share) => {
      progress = share;
      redraw();
    });
    announce(review.summary);
    if (review.turns.length) await goTo(review.turning_point ?? Infinity);
  });

  const waiting = () =>
    reviewing.problem
      ? [problem(reviewing.problem), linkButton('Back to the game', `t/${id}`)]
      : [
          statusLine('waiting', 'Review', 'The coach is going through the game…'),
          h('progress', { value: progress, 'aria-label': 'Progress of the review' }),
        ];

  return {
    title: () => `Review · ${listing.title}`,
    draw: () =>
      layout({
        name: listing.name,
        title: `Review of a game of ${listing.title}`,
        lead: players(game, shown.view, names),
        board: board.draw({ ...shown, legal: [], names, play() {}, readOnly: true, side: mine }),
        panel: review ? panel(review) : waiting(),
      }),
    press(key) {
      const by = STEP_KEYS[key];
      if (by) step(by);
      return Boolean(by) || board.press(key);
    },
  };
}
