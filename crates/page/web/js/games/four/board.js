// Four-in-a-Row: a token that is carried across the top and let go.

import { announce } from '../../announce.js';
import { classes, h } from '../../lib/dom.js';
import { follow, pointIn } from '../../lib/pointer.js';
import { clamp, counted, range } from '../../lib/words.js';
import { at, piece } from '../../ui/art.js';
import { WAITING_Y, SLOT, back, face, middle, viewBox, winningRing } from './grid.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Board, Frame } from '../game.js' */
/** @import { FourView } from '../../types.js' */

/** @typedef {{from: number, order: number}} Fall Where a token set off, and how many fall before it. */

/** The row, from the top, of a column's highest token; the height if it has none. */
const topRow = (/** @type {FourView} */ view, /** @type {number} */ column) =>
  view.board.filter((row) => !row[column]).length;

/** @returns {Board<FourView>} */
export function createBoard() {
  /** @type {Frame<FourView>} */
  let frame;
  /** Where the waiting token is, across the board. */
  let carriedTo = 0;
  /** The tokens that are to be seen falling, by column and row. @type {Map<string, Fall>} */
  const falls = new Map();
  /** A finger that sets off from the waiting token carries it, and does not scroll the page. */
  let isGrabbing = false;

  const aimed = () => Math.floor(carriedTo / SLOT);

  /** @type {(x: number) => void} */
  function carry(x) {
    if (frame.legal.length) carriedTo = clamp(x, middle(0), middle(frame.view.width - 1));
  }

  /** @type {(column: number) => void} */
  function drop(column) {
    if (!frame.legal.length) return;
    carry(middle(column));
    frame.play(String(column + 1));
  }

  /** @type {(press: PointerEvent) => void} */
  function onpointerdown(press) {
    const svg = press.currentTarget;
    const start = pointIn(svg, press);
    isGrabbing = frame.legal.length > 0 && start.y < 0 && Math.abs(start.x - carriedTo) < 0.7 * SLOT;
    carry(start.x);
    follow(press, {
      release(event, dragged) {
        // Any other finger is scrolling, unless it goes across the top.
        const isSideways = Math.abs(event.clientX - press.clientX) > Math.abs(event.clientY - press.clientY);
        const { x, y } = pointIn(svg, event);
        const isCarried = (start.y < 0 && isSideways) || (isGrabbing && y > start.y);
        if (dragged && press.pointerType !== 'mouse' && !isCarried) return;
        const { width, height } = frame.view;
        carry(x);
        const onBoard = x > -SLOT && x < (width + 1) * SLOT && y > -3 * SLOT && y < (height + 1) * SLOT;
        if (onBoard) drop(aimed());
      },
    });
  }

  /** @type {(next: Frame<FourView>) => void} */
  function advance(next) {
    const [before, { history, width }] = [frame?.view, next.view];
    if (before?.width !== width) carriedTo = middle(Math.floor(width / 2));
    const added = history.length - (before?.history.length ?? -Infinity);
    if (added < 0 || added > 2 || !history.length) falls.clear();
    const columns = added === 1 || added === 2 ? history.slice(-added).map((move) => Number(move) - 1) : [];
    columns.forEach((column, order) => {
      const above = columns.slice(order + 1).filter((later) => later === column).length;
      falls.set(`${column},${topRow(next.view, column) + above}`, { from: carriedTo, order });
      carriedTo = middle(column);
    });
    frame = next;
  }

  return {
    draw(next) {
      advance(next);
      const { view, legal, marks = [] } = frame;
      const { to_move: mover, history } = view;
      const props = {
        class: classes('four board', { live: legal.length }),
        viewBox: viewBox(view),
        role: 'application',
        'aria-label': 'Four-in-a-Row board. Arrow keys move the token, and Enter drops it.',
        tabindex: 0,
        'data-repeats': frame.rapid,
        onpointerdown,
        ontouchstart: (/** @type {TouchEvent} */ touch) => isGrabbing && touch.preventDefault(),
        onpointermove: (/** @type {PointerEvent} */ event) => carry(pointIn(event.currentTarget, event).x),
      };
      return h(
        'svg',
        props,
        back(view),
        mover &&
          legal.includes(String(aimed() + 1)) &&
          topRow(view, aimed()) > 0 &&
          landing(view, aimed(), 'landing'),
        tokens(view, falls),
        face(view),
        marks.slice(0, 1).map((column) => landing(view, Number(column) - 1, 'suggested')),
        lights(view),
        labels(frame),
        typeof mover === 'number' &&
          h(
            'g',
            {
              class: `carried seat-${mover}`,
              key: history.length,
              style: at({ x: carriedTo, y: WAITING_Y }),
            },
            piece(`token-${mover}`),
          ),
        range(view.width).map((column) => target(frame, column)),
      );
    },

    press(key) {
      if (!frame.legal.length) return false;
      const step = { ArrowLeft: -1, a: -1, ArrowRight: 1, d: 1 }[key];
      if (step) {
        carry(middle(aimed() + step));
        announce(describeColumn(frame, aimed()));
      } else if (['ArrowDown', 's', 'Enter', ' '].includes(key)) drop(aimed());
      else if (/^[1-9]$/.test(key)) drop(Number(key) - 1);
      else return false;
      return true;
    },
  };
}

/** What the style sheet needs to slide a token to `x` and drop it to `y`. @type {(fall: Fall, x: number, y: number) => object} */
const fallStyle = ({ from, order }, x, y) => ({
  '--wait': `${order * 500}ms`,
  '--slide': `${from - x}px`,
  '--slide-time': Math.abs(from - x) > SLOT / 2 ? '260ms' : '0ms',
  '--fall': `${WAITING_Y - y}px`,
  '--fall-time': `${Math.round(22 * Math.sqrt(y - WAITING_Y))}ms`,
});

/** @type {(view: FourView, falls: Map<string, Fall>) => Child} */
function tokens(view, falls) {
  const newest = Number(view.history.at(-1)) - 1;
  const drawn = view.board.flatMap((slots, row) =>
    slots.map((seat, column) => {
      if (!seat) return null;
      const [key, x, y] = [`${column},${row}`, middle(column), middle(row)];
      const last = column === newest && row === topRow(view, column);
      const falling = falls.get(key);
      return h(
        'g',
        { class: classes(`token seat-${seat}`, { falling }), key, style: at({ x, y }) },
        h(
          'g',
          { style: falling && fallStyle(falling, x, y) },
          piece(`token-${seat}`),
          last && h('circle', { class: 'newest', r: 33 }),
        ),
      );
    }),
  );
  return h('g', { class: 'tokens' }, drawn);
}

/** @type {(view: FourView, column: number, kind: string) => Child} */
function landing(view, column, kind) {
  const [cx, cy] = [middle(column), middle(topRow(view, column) - 1)];
  return h('circle', { class: `${kind} seat-${view.to_move}`, cx, cy, r: 40 });
}

/** @type {(view: FourView) => Child} */
const lights = (view) =>
  view.winning_line.map(({ column, row }, index) => winningRing(column - 1, view.height - row, index));

/** Each column's verdict, in the slot where a token would land. @type {(frame: Frame<FourView>) => Child} */
const labels = ({ view, labels: verdicts }) =>
  [...(verdicts ?? [])].map(([action, { text, tone }]) => {
    const column = Number(action) - 1;
    const place = at({ x: middle(column), y: middle(topRow(view, column) - 1) });
    return h('g', { class: `verdict ${tone}`, style: place }, h('circle', { r: 37 }), h('text', {}, text));
  });

/** @type {(frame: Frame<FourView>, column: number) => string} */
function describeColumn({ view, names }, column) {
  const owners = view.board.flatMap((row) => (row[column] ? names[row[column] - 1] : [])).reverse();
  const contents = owners.length ? `${counted(owners.length, 'token')}: ${owners.join(', ')}` : 'empty';
  return `Column ${column + 1}, ${contents}`;
}

/** @type {(frame: Frame<FourView>, column: number) => Child} */
const target = (frame, column) =>
  h('rect', {
    class: 'target',
    role: 'button',
    'aria-label': describeColumn(frame, column),
    'aria-disabled': !frame.legal.length,
    x: column * SLOT,
    width: SLOT,
    height: frame.view.height * SLOT,
  });
