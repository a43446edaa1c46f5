// Chickapig: pick a piece, see where each slide stops, then tap, drag or swipe.

import { announce } from '../../announce.js';
import { classes, h } from '../../lib/dom.js';
import { ARROWS, ahead, distance, follow, nearest, pointIn } from '../../lib/pointer.js';
import { at, piece } from '../../ui/art.js';
import { arrows } from './arrows.js';
import { dieAndPad } from './controls.js';
import { VIEW_BOX, field } from './field.js';
import { goal } from './goal.js';
import { track } from './pieces.js';
import { SQUARE, heading, seenFrom } from './squares.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Point } from '../../lib/pointer.js' */
/** @import { Board, Frame } from '../game.js' */
/** @import { Piece } from './pieces.js' */
/** @import { ChickapigView } from '../../types.js' */

/** How far from a target a press still counts: a finger-sized circle, even on a small phone. */
const REACH = 1.1 * SQUARE;

/** @type {Record<string, Point | undefined>} */
const PUSH_KEYS = { w: ARROWS.ArrowUp, a: ARROWS.ArrowLeft, s: ARROWS.ArrowDown, d: ARROWS.ArrowRight };

/** @returns {Board<ChickapigView>} */
export function createBoard() {
  /** @type {Frame<ChickapigView>} */
  let frame;
  let layout = seenFrom(1);
  /** @type {Piece[]} */
  let pieces = [];
  /** @type {number | undefined} */
  let pickedId;
  /** The square that the present drag would reach. @type {string | undefined} */
  let aimedAt;
  /** A swipe that starts on a piece moves it. Any other scrolls the page. */
  let isGrabbing = false;

  /** @type {(each: Piece) => Point} */
  const place = (each) => layout.centre(each.square);
  /** @type {(each: Piece) => string[]} */
  const stops = ({ square }) =>
    frame.legal.filter((move) => move.startsWith(`${square}-`)).map((move) => move.split('-')[1]);
  const movable = () => pieces.filter((each) => !each.leaving && stops(each).length);
  const picked = () => movable().find(({ id }) => id === pickedId);
  /** @type {(point: Point) => Piece | undefined} */
  const pieceAt = (point) => pieces.find((each) => !each.leaving && each.square === layout.squareAt(point));

  /** @type {(each: Piece, way: Point) => string | undefined} */
  const stopToward = (each, way) =>
    stops(each).find((stop) => distance(heading(place(each), layout.centre(stop)), way) === 0);

  /** A move that is not legal is offered all the same, for the referee's reason. @type {(each: Piece, way: Point) => void} */
  function push(each, way) {
    const { x, y } = place(each);
    const next = layout.squareAt({ x: x + way.x * SQUARE, y: y + way.y * SQUARE });
    frame.play(`${each.square}-${stopToward(each, way) ?? next}`);
  }

  /** @type {(each: Piece | undefined) => void} */
  function pick(each) {
    if (!each) return;
    pickedId = each.id;
    announce(`${each.kind} on ${each.square}. It can go to ${stops(each).join(', ')}.`);
  }

  /** A press on a piece is about that piece, whatever lies near. @type {(point: Point) => void} */
  function tap(point) {
    const [held, touched] = [picked(), pieceAt(point)];
    const targets = [...(held ? stops(held) : []), ...movable().map(({ square }) => square)];
    const square = touched?.square ?? nearest(targets, layout.centre, point, REACH);
    const near = movable().find((each) => each.square === square);
    if (near) pick(near);
    else if (touched) push(touched, { x: 0, y: point.y > 7 * SQUARE ? -1 : 1 });
    else if (held && square) frame.play(`${held.square}-${square}`);
    else if (held && inLane(place(held), point)) push(held, heading(place(held), point));
    else pickedId = undefined;
  }

  /** @type {(press: PointerEvent) => void} */
  function onpointerdown(press) {
    isGrabbing = false;
    if (frame.roll) follow(press, { release: () => frame.roll?.() });
    if (!frame.legal.length) return;
    const svg = press.currentTarget;
    const start = pointIn(svg, press);
    const [held, touched] = [picked(), pieceAt(start)];
    const nearHeld = held && distance(place(held), start) <= REACH ? held : undefined;
    const grabbed = touched ? movable().find((each) => each === touched) : nearHeld;
    isGrabbing = Boolean(grabbed);
    /** @type {(event: PointerEvent) => Point | undefined} */
    const swipe = (event) => {
      const end = pointIn(svg, event);
      return distance(start, end) > 0.6 * SQUARE ? heading(start, end) : undefined;
    };
    follow(press, {
      drag(event) {
        const way = swipe(event);
        if (!grabbed) return;
        pickedId = grabbed.id;
        aimedAt = way && stopToward(grabbed, way);
      },
      release(event, dragged) {
        const way = swipe(event);
        aimedAt = undefined;
        if (!dragged) tap(start);
        else if (grabbed && way) push(grabbed, way);
      },
      cancel: () => (aimedAt = undefined),
    });
  }

  /** @type {(each: Piece) => Child} */
  function drawPiece(each) {
    const { id, seat, kind, square, leaving } = each;
    const free = movable().includes(each);
    const props = {
      key: id,
      class: classes(`piece ${kind} seat-${seat}`, { free, leaving, picked: each === picked() }),
      style: { ...at(place(each)), '--exit': place(each).y < SQUARE ? '-150px' : '150px' },
      role: free ? 'button' : 'img',
      'aria-label': `${frame.names[seat - 1]}: ${kind} on ${square}`,
      'aria-hidden': leaving,
    };
    const halo = h('rect', { class: 'halo', x: -48, y: -48, width: 96, height: 96, rx: 22 });
    return h('g', props, halo, piece(`${kind}-${seat}`));
  }

  /** @type {(each: Piece) => Child} */
  const drawStops = (each) =>
    stops(each).map((stop) => {
      const [from, to] = [place(each), layout.centre(stop)];
      return h(
        'g',
        {
          key: `${each.square}-${stop}`,
          class: classes(`stop seat-${each.seat}`, { aimed: stop === aimedAt }),
        },
        h('path', { d: `M${from.x} ${from.y}L${to.x} ${to.y}` }),
        h(
          'g',
          { style: at(to), role: 'button', 'aria-label': `Move to ${stop}` },
          h('circle', { r: 44 }),
          piece(`${each.kind}-${each.seat}`),
        ),
      );
    });

  return {
    draw(next) {
      if (next.view.history.join() !== frame?.view.history.join()) pieces = track(pieces, next.view);
      if (next.view.turn !== frame?.view.turn) pickedId = undefined;
      frame = next;
      layout = seenFrom(frame.side ?? 1);
      const { view, marks = [] } = frame;
      const held = picked();
      const props = {
        class: classes('chickapig board', { live: frame.legal.length }),
        viewBox: VIEW_BOX,
        role: 'application',
        'aria-label': 'Chickapig board. Q or the arrow keys pick a piece. W, A, S and D move it.',
        tabindex: 0,
        onpointerdown,
        ontouchstart: (/** @type {TouchEvent} */ touch) => isGrabbing && touch.preventDefault(),
      };
      return [
        h(
          'svg',
          props,
          field(view, layout),
          h('g', { class: `trails earlier seat-${3 - view.turn}` }, arrows(view.last_turn, layout)),
          h('g', { class: `trails seat-${view.turn}` }, arrows(view.this_turn, layout)),
          goal(view, layout),
          h('g', { class: 'stops' }, held && drawStops(held)),
          h('g', { class: 'pieces' }, pieces.map(drawPiece)),
          h('g', { class: 'advice', 'aria-hidden': true }, arrows(marks, layout, 6).reverse()),
        ),
        dieAndPad(frame, held && ((way) => push(held, way))),
      ];
    },

    press(key) {
      const [choices, held, arrow, way] = [movable(), picked(), ARROWS[key], PUSH_KEYS[key]];
      if (frame.roll && (arrow || way || ['q', ' ', 'Enter'].includes(key))) {
        frame.roll();
        return true;
      }
      if (frame.legal.includes(`roll:${key}`)) {
        frame.play(`roll:${key}`);
        return true;
      }
      if (!choices.length) return false;
      if (key === 'q') pick(choices[(choices.findIndex((each) => each === held) + 1) % choices.length]);
      else if (key === 'Escape') pickedId = undefined;
      else if (!held && (arrow || way)) pick(choices[0]);
      else if (held && arrow) pick(ahead(choices, place, place(held), arrow));
      else if (held && way) push(held, way);
      else return false;
      return true;
    },
  };
}

/** @type {(from: Point, point: Point) => boolean} */
const inLane = (from, point) =>
  Math.min(Math.abs(from.x - point.x), Math.abs(from.y - point.y)) < 0.7 * SQUARE;
