// Qwirkle: tiles go from the rack to the table by drag, tap or key.

import { announce } from '../../announce.js';
import { classes, h } from '../../lib/dom.js';
import { ARROWS, ahead, follow, nearest } from '../../lib/pointer.js';
import { recall, remember } from '../../lib/storage.js';
import { counted } from '../../lib/words.js';
import { at } from '../../ui/art.js';
import { button, iconButton } from '../../ui/controls.js';
import { focusBoard } from '../../ui/layout.js';
import { ZOOM_STEP, createCamera, zoomButtons } from './camera.js';
import { CURTAIN_KEY, createCurtain } from './curtain.js';
import { Hand, WILD_QUESTION } from './hand.js';
import { advice, effectsBetween, ground, lines, lit, powerUpFace, tiles } from './layers.js';
import { pins } from './pins.js';
import { rack, turnScore, turnButtons } from './rack.js';
import { PITCH, byShape, centre, hexagon, placementOf, spoken, tilePicture } from './tiles.js';
import { showUnseen } from './unseen.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Point } from '../../lib/pointer.js' */
/** @import { Board, Frame } from '../game.js' */
/** @import { QwirkleView } from '../../types.js' */
/** @import { Cell } from './tiles.js' */

/** With more tiles than this on the board, the game is past its opening. */
const OPENING_TILES = 6;

/** @returns {Board<QwirkleView>} */
export function createBoard() {
  const camera = createCamera();
  const curtain = createCurtain();
  /** @type {Hand} */
  let hand;
  /** The cell under the pointer or the keyboard's cursor. @type {Cell | undefined} */
  let aimed;
  /** Where on the screen a tile is being dragged. @type {Point | undefined} */
  let draggedTo;
  /** @type {Child[]} */
  let effects = [];
  let isByShape = recall('qwirkle.byShape', false);
  /** Until the player lays a tile, the camera takes in the power-ups too. */
  let hasLaid = false;

  /** @type {(cell: Cell) => Point} */
  const place = (cell) => centre(hand.frame.view.rules, cell);

  const unseen = () => showUnseen(() => hand.frame.view);

  function sort() {
    remember('qwirkle.byShape', (isByShape = !isByShape));
    hand = new Hand(hand.frame);
  }

  /** A lit cell nearby, or else the very cell, so that the referee can say why not. @type {(event: MouseEvent) => Cell | undefined} */
  function cellAt(event) {
    const point = camera.pointAt(event);
    if (!point) return undefined;
    const litCell = hand.tile ? nearest(hand.cellsFor(hand.tile), place, point, 0.75 * PITCH) : undefined;
    const { radius } = hand.frame.view;
    if (!radius) return litCell ?? [Math.round(point.x / PITCH), Math.round(point.y / PITCH)];
    return litCell ?? nearest(hexagon(radius), place, point, 0.7 * PITCH);
  }

  /** @type {(event: MouseEvent) => void} */
  function tapAt(event) {
    const cell = cellAt(event);
    const { view, unplay } = hand.frame;
    if (cell && `${cell}` === `${view.turn.placed.at(-1)?.cell}`) unplay?.();
    else if (cell) hand.place(cell);
  }

  /** @type {(press: PointerEvent, index: number) => void} */
  function grab(press, index) {
    if (!hand.frame.legal.length) return;
    follow(press, {
      drag(event) {
        if (hand.swapping) return;
        [hand.held, hand.wildAt] = [index, undefined];
        draggedTo = { x: event.clientX, y: event.clientY };
        aimed = cellAt(event);
      },
      release(event) {
        const cell = draggedTo && cellAt(event);
        if (cell) hand.place(cell);
        else if (!draggedTo) hand.choose(index);
        draggedTo = aimed = undefined;
      },
      cancel: () => (draggedTo = aimed = undefined),
    });
  }

  /** @type {(cell: Cell | undefined) => void} */
  function aim(cell) {
    if (!cell) return;
    [aimed, hand.wildAt] = [cell, undefined];
    camera.reveal(place(cell));
    announce(`Cell ${cell}`);
  }

  /** @type {(index: number) => void} */
  function chooseByKey(index) {
    hand.choose(index);
    if (!hand.tile) return;
    const cells = hand.cellsFor(hand.tile);
    announce(`${spoken(hand.tile)}, fits ${counted(cells.length, 'cell')}`);
    aim(nearest(cells, place, place(aimed ?? [0, 0])));
    focusBoard();
  }

  /** @type {(next: Frame<QwirkleView>) => void} */
  function advance(next) {
    const { view } = next;
    const frame = { ...next, view: { ...view, hand: isByShape ? byShape(view.hand) : view.hand } };
    hasLaid ||= frame.legal.length > 0 && view.turn.placed.length > 0;
    if (frame.marks?.length && `${frame.marks}` !== `${hand?.frame.marks}`) camera.follow();
    const before = hand?.frame.view;
    const steps = frame.view.history.length - (before?.history.length ?? -Infinity);
    if (steps || before.seat !== frame.view.seat) hand = new Hand(frame);
    if (steps > 0 && steps < 15) effects = [...effects, ...effectsBetween(before, frame.view)].slice(-12);
    else if (steps) effects = [];
    hand.frame = frame;
  }

  /** @type {(frame: Frame<QwirkleView>) => Child} */
  function table({ view, legal, marks = [], words }) {
    const isWide =
      (!hasLaid && view.board.length <= OPENING_TILES) || (legal.length && view.turn.wild_available);
    const advised = marks.flatMap((mark) => placementOf(mark) ?? []);
    const inPlay = [...view.board, ...advised, ...(isWide ? view.power_ups : [])];
    const transform = camera.frame(
      inPlay.map(({ cell }) => place(cell)),
      view.radius ? hexagon(view.radius).map(place) : [],
    );
    const { bands, points } = lines(view);
    const props = {
      class: classes('qwirkle board', { holding: hand.tile }),
      role: 'application',
      'aria-label': 'Qwirkle board. Keys 1 to 6 pick a tile, arrow keys choose a cell, and Enter places it.',
      tabindex: 0,
      onwheel: camera.wheel,
      onpointerdown: (/** @type {PointerEvent} */ press) => camera.press(press, () => tapAt(press)),
      onpointermove: (/** @type {PointerEvent} */ event) => (aimed = cellAt(event)),
    };
    const world = h(
      'g',
      { class: classes('world', { steered: camera.isMoving() }), style: { transform } },
      [
        ground(view),
        bands,
        lit(view, hand.targetsFor(hand.tile), hand.wildAt ?? aimed, hand.tile),
        tiles(view),
        points,
      ],
      [advice(view, marks), pins(view, words), h('g', { class: 'effects', 'aria-hidden': true }, effects)],
    );
    const outOfSight = view.power_ups.map(({ cell, kind }) => {
      const point = camera.onRim(place(cell));
      const face = h('g', { transform: 'scale(.26)' }, powerUpFace(kind));
      return point && h('g', { key: `${cell}`, class: `power-up beyond ${kind}`, style: at(point) }, face);
    });
    return h(
      'div',
      { class: 'viewport', created: camera.attach },
      h('svg', props, camera.isReady() && [world, h('g', { 'aria-hidden': true }, outOfSight)]),
      button(`${view.bag_size} in the bag`, unseen, {
        key: 'bag',
        class: 'bag',
        icon: 'bag',
        title: 'Unseen tiles',
      }),
      zoomButtons(camera),
    );
  }

  /** What each key does just now. @type {(key: string) => (() => unknown) | false | undefined} */
  function commandFor(key) {
    const { view, legal, unplay } = hand.frame;
    const zoom = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP }[key];
    const arrow = ARROWS[key];
    if (zoom) return () => camera.zoom(zoom);
    if (key === '0') return camera.fit;
    if (key === 'u') return unseen;
    if (key === 'o') return sort;
    if (key === CURTAIN_KEY) return hand.frame.curtain?.lift;
    if (!legal.length) return false;
    if (view.hand[Number(key) - 1]) return () => chooseByKey(Number(key) - 1);
    if (arrow)
      return () => hand.tile && aim(ahead(hand.cellsFor(hand.tile), place, place(aimed ?? [0, 0]), arrow));
    return {
      Enter: () =>
        hand.swapping ? hand.finish() : hand.wildAt ? hand.spendWild() : aimed && hand.place(aimed),
      Escape: () => (hand = new Hand(hand.frame)),
      Backspace: unplay,
      d: () => hand.finish(),
      s: () => hand.toggleSwap(),
    }[key];
  }

  return {
    draw(next) {
      advance(next);
      const { frame, tile } = hand;
      const { seat, rules } = frame.view;
      const sortButton = iconButton('sort', `Sort by ${isByShape ? 'colour' : 'shape'}`, sort, {
        class: 'square',
      });
      return [
        table(frame),
        hand.wildAt
          ? h('p', { class: 'turn-score' }, h('b', { class: 'fired wild' }, WILD_QUESTION))
          : turnScore(frame),
        (seat ?? frame.side) &&
          h(
            'div',
            { class: 'hand' },
            frame.curtain
              ? curtain(frame.curtain)
              : [rack(hand, grab, chooseByKey), !frame.readOnly && turnButtons(hand, sortButton)],
          ),
        draggedTo && tile && h('div', { class: 'dragged', style: at(draggedTo) }, tilePicture(rules, tile)),
      ];
    },

    press(key) {
      const command = commandFor(key);
      if (command) command();
      return Boolean(command);
    },
  };
}
