// Setting up a position by hand: pieces go anywhere, by a drag or by two taps.

import { announce } from '../../announce.js';
import { h } from '../../lib/dom.js';
import { ARROWS, follow, pointIn } from '../../lib/pointer.js';
import { range } from '../../lib/words.js';
import { at, picture, piece } from '../../ui/art.js';
import { button, segments } from '../../ui/controls.js';
import { VIEW_BOX, field } from './field.js';
import { SIDE, SQUARE, seenFrom } from './squares.js';

/** @import { Point } from '../../lib/pointer.js' */
/** @import { Editor } from '../game.js' */
/** @import { ChickapigView } from '../../types.js' */

const EMPTY = '.';
/** By the symbol in a view's `board`. @type {Record<string, {kind: string, seat: number}>} */
const PIECES = {
  O: { kind: 'chickapig', seat: 1 },
  '@': { kind: 'haybale', seat: 1 },
  X: { kind: 'chickapig', seat: 2 },
  '#': { kind: 'haybale', seat: 2 },
};

/** Squares count from the top left, as the rows of `board` do. @type {(index: number) => Point} */
const centre = (index) => ({
  x: ((index % SIDE) + 0.5) * SQUARE,
  y: (Math.floor(index / SIDE) + 0.5) * SQUARE,
});

/** @type {(point: Point) => number | undefined} */
function indexAt({ x, y }) {
  const [column, row] = [Math.floor(x / SQUARE), Math.floor(y / SQUARE)];
  return [column, row].every((place) => place >= 0 && place < SIDE) ? row * SIDE + column : undefined;
}

/** @type {(start: ChickapigView, names: string[]) => Editor} */
export function createEditor(start, names) {
  const layout = seenFrom(1);
  const squares = [...start.board.join('')];
  let [mover, movesLeft] = [start.turn, start.moves_left];
  /** The square of the piece that is being moved. @type {number | undefined} */
  let lifted;
  /** The symbol that a tap adds, in place of moving a piece. @type {string | undefined} */
  let brush;
  /** The keyboard's square. @type {number | undefined} */
  let cursor;
  /** @type {Point | undefined} */
  let draggedTo;

  /** @type {(index: number | undefined) => void} */
  function putDown(index) {
    if (lifted !== undefined && index === undefined) squares[lifted] = EMPTY;
    else if (lifted !== undefined && index !== undefined && squares[index] === EMPTY)
      [squares[index], squares[lifted]] = [squares[lifted], EMPTY];
    lifted = draggedTo = undefined;
  }

  /** @type {(index: number) => void} */
  function tap(index) {
    if (brush) [squares[index], brush] = [brush, undefined];
    else if (squares[index] === EMPTY) putDown(index);
    else lifted = lifted === index ? undefined : index;
  }

  /** @type {(press: PointerEvent) => void} */
  function onpointerdown(press) {
    const svg = press.currentTarget;
    const from = indexAt(pointIn(svg, press));
    if (from === undefined) return;
    follow(press, {
      drag(event) {
        if (squares[from] !== EMPTY) [lifted, draggedTo] = [from, pointIn(svg, event)];
      },
      release: (_, dragged) => (draggedTo ? putDown(indexAt(draggedTo)) : dragged || tap(from)),
      cancel: () => (draggedTo = undefined),
    });
  }

  /** @type {(symbol: string) => string} */
  const spoken = (symbol) => `${names[PIECES[symbol].seat - 1]}: ${PIECES[symbol].kind}`;
  /** @type {(symbol: string) => import('../../lib/dom.js').Tree} */
  const drawn = (symbol) => piece(`${PIECES[symbol].kind}-${PIECES[symbol].seat}`);
  /** @type {(index: number | undefined) => import('../../lib/dom.js').Child} */
  const outline = (index) =>
    index !== undefined &&
    h('rect', { class: 'cursor', style: at(centre(index)), x: -48, y: -48, width: 96, height: 96, rx: 22 });

  function pieces() {
    return squares.map((symbol, index) => {
      if (symbol === EMPTY) return null;
      const style = at((index === lifted && draggedTo) || centre(index));
      const label = `${spoken(symbol)} on ${layout.squareAt(centre(index))}`;
      return h(
        'g',
        { style, class: `seat-${PIECES[symbol].seat}`, role: 'img', 'aria-label': label },
        drawn(symbol),
      );
    });
  }

  const brushes = () =>
    Object.keys(PIECES).map((symbol) =>
      button(
        picture('', drawn(symbol)),
        () => ([brush, lifted] = [brush === symbol ? undefined : symbol, undefined]),
        {
          key: symbol,
          class: `square seat-${PIECES[symbol].seat}`,
          'aria-label': `Add: ${spoken(symbol)}`,
          'aria-pressed': brush === symbol,
        },
      ),
    );

  return {
    draw() {
      const props = {
        class: 'chickapig board live editing',
        viewBox: VIEW_BOX,
        role: 'application',
        'aria-label':
          'Chickapig board. The arrow keys choose a square, and Enter lifts a piece or puts it down.',
        tabindex: 0,
        onpointerdown,
      };
      return [
        h('svg', props, field(start, layout), outline(lifted), outline(cursor), h('g', {}, pieces())),
        h(
          'div',
          { class: 'brushes' },
          brushes(),
          button('Take off', () => putDown(undefined), { disabled: lifted === undefined }),
        ),
      ];
    },

    prompt: () =>
      brush ? 'Tap its square.' : 'Drag each piece to its square, and those that have scored off the field.',

    controls: () => [
      segments(
        'To move',
        names.map((name, index) => [String(index + 1), name]),
        String(mover),
        (seat) => (mover = Number(seat)),
      ),
      segments(
        'Moves left',
        range(7).map((count) => [String(count), count ? String(count) : 'Roll']),
        String(movesLeft),
        (count) => (movesLeft = Number(count)),
      ),
    ],

    press(key) {
      const arrow = ARROWS[key];
      if (arrow) {
        const { x, y } = centre(cursor ?? 0);
        cursor = indexAt({ x: x + arrow.x * SQUARE, y: y + arrow.y * SQUARE }) ?? cursor ?? 0;
        announce(
          `${layout.squareAt(centre(cursor))} ${squares[cursor] === EMPTY ? '' : spoken(squares[cursor])}`,
        );
      } else if (key === 'Enter' && cursor !== undefined) tap(cursor);
      else if (key === 'Backspace') putDown(undefined);
      else return false;
      return true;
    },

    clear: () => void squares.fill(EMPTY),

    position: () => ({
      board: range(SIDE).map((row) => squares.slice(row * SIDE, (row + 1) * SIDE).join('')),
      to_move: mover,
      moves_left: movesLeft,
    }),
  };
}
