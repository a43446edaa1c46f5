// Pan and zoom. Until the player takes over, the camera follows the tiles.

import { h, redraw } from '../../lib/dom.js';
import { distance, follow } from '../../lib/pointer.js';
import { clamp } from '../../lib/words.js';
import { iconButton } from '../../ui/controls.js';
import { PITCH } from './tiles.js';

/** @import { Point } from '../../lib/pointer.js' */
/** @typedef {Point & {scale: number}} Shot The point in the middle, and pixels for each unit. */

export const ZOOM_STEP = 1.3;
const SCALES = { least: 0.12, most: 1.3, fitted: 0.75, close: 0.55, comfortable: 0.36, small: 0.2 };
/** In pixels. */
const RIM = 15;
/** The pixels at the top that the bag and the zoom buttons cover. */
const BUTTONS = 48;

export function createCamera() {
  /** @type {Element | undefined} */
  let port;
  let size = { width: 1, height: 1 };
  /** @type {Shot} */
  let shot = { x: 0, y: 0, scale: 0.5 };
  /** @type {'follow' | 'whole' | 'free'} */
  let mode = 'follow';
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let pinched = false;

  /** @type {(event: MouseEvent) => Point} */
  function fromMiddle({ clientX, clientY }) {
    const { left = 0, top = 0 } = port?.getBoundingClientRect() ?? {};
    return { x: clientX - left - size.width / 2, y: clientY - top - size.height / 2 };
  }

  /** @type {(offset: Point) => Point} */
  const under = ({ x, y }) => ({ x: shot.x + x / shot.scale, y: shot.y + y / shot.scale });

  /** Zooms, so that what was under `from` ends up under `to`. @type {(factor: number, from?: Point, to?: Point) => void} */
  function move(factor, from = { x: 0, y: 0 }, to = from) {
    const held = under(from);
    const scale = clamp(shot.scale * factor, SCALES.least, SCALES.most);
    shot = { x: held.x - to.x / scale, y: held.y - to.y / scale, scale };
    mode = 'free';
  }

  /** @type {(points: Point[], margin: number, covered?: number) => Shot} */
  function framing(points, margin, covered = 0) {
    const [across, down] = [points.map(({ x }) => x), points.map(({ y }) => y)].map((values) => {
      const [least, most] = [Math.min(...values), Math.max(...values)];
      return { middle: (least + most) / 2, span: most - least + 2 * margin };
    });
    const scale = Math.min(
      size.width / across.span,
      Math.max(1, size.height - covered) / down.span,
      SCALES.fitted,
    );
    return { x: across.middle, y: down.middle - covered / 2 / scale, scale };
  }

  return {
    /** @type {(element: Element) => void} */
    attach(element) {
      port = element;
      size = element.getBoundingClientRect();
      new ResizeObserver(([{ contentRect }]) => {
        size = contentRect;
        redraw();
      }).observe(element);
    },

    /** Shows the whole board if its cells are then large enough to tap, or else the tiles in play. */
    frame(/** @type {Point[]} */ inPlay, /** @type {Point[]} */ edge) {
      const close = framing([...inPlay, { x: 0, y: 0 }], 1.6 * PITCH, BUTTONS);
      close.scale = Math.min(close.scale, SCALES.close);
      const whole = edge.length ? framing(edge, 0.85 * PITCH) : close;
      const roomy = whole.scale >= Math.min(SCALES.comfortable, close.scale);
      if (mode !== 'free') shot = mode === 'whole' || roomy ? whole : close;
      const [x, y] = [size.width / 2 - shot.x * shot.scale, size.height / 2 - shot.y * shot.scale];
      return `translate(${x}px, ${y}px) scale(${shot.scale})`;
    },

    isReady: () => Boolean(port),
    isMoving: () => fingers.size > 0,
    zoom: (/** @type {number} */ factor) => move(factor),
    fit: () => void (mode = mode === 'follow' ? 'whole' : 'follow'),

    /** Comes close to a pointer, if the cells are too small for a finger. @type {(event: MouseEvent) => void} */
    closeIn(event) {
      if (shot.scale < SCALES.small) move(SCALES.comfortable / shot.scale, fromMiddle(event), { x: 0, y: 0 });
    },

    follow: () => void (mode = 'follow'),

    /** Where on the rim of the screen to point at something that is out of sight. @type {(point: Point) => Point | undefined} */
    onRim({ x, y }) {
      const offset = { x: (x - shot.x) * shot.scale, y: (y - shot.y) * shot.scale };
      const [across, down] = [size.width / 2, size.height / 2];
      if (Math.abs(offset.x) < across && Math.abs(offset.y) < down) return undefined;
      const share = Math.min((across - RIM) / Math.abs(offset.x), (down - RIM) / Math.abs(offset.y));
      return { x: across + share * offset.x, y: down + share * offset.y };
    },

    /** Brings a point into sight. @type {(point: Point) => void} */
    reveal({ x, y }) {
      const seen =
        Math.abs(x - shot.x) * shot.scale < size.width / 2 - 20 &&
        Math.abs(y - shot.y) * shot.scale < size.height / 2 - 20;
      if (!seen && mode === 'free') shot = { ...shot, x, y };
    },

    /** The point of the board under a pointer, if it is over the board. @type {(event: MouseEvent) => Point | undefined} */
    pointAt(event) {
      const offset = fromMiddle(event);
      const inside = Math.abs(offset.x) <= size.width / 2 && Math.abs(offset.y) <= size.height / 2;
      return inside ? under(offset) : undefined;
    },

    /** @type {(event: WheelEvent) => void} */
    wheel(event) {
      event.preventDefault();
      move(Math.exp(-clamp(event.deltaY, -60, 60) / 400), fromMiddle(event));
    },

    /** One finger pans, two pinch, and a press that does neither is a tap. @type {(press: PointerEvent, tap: () => void) => void} */
    press(press, tap) {
      if (press.button !== 0) return;
      fingers.set(press.pointerId, fromMiddle(press));
      pinched = fingers.size > 1;
      const lift = () => void fingers.delete(press.pointerId);
      follow(press, {
        drag(event) {
          const [from, to] = [fingers.get(press.pointerId) ?? fromMiddle(event), fromMiddle(event)];
          const other = [...fingers].find(([id]) => id !== press.pointerId)?.[1];
          if (other) move(distance(to, other) / Math.max(1, distance(from, other)), other);
          else move(1, from, to);
          fingers.set(press.pointerId, to);
        },
        release(_, dragged) {
          lift();
          if (!dragged && !pinched) tap();
        },
        cancel: lift,
      });
    },
  };
}

/** @type {(camera: ReturnType<typeof createCamera>) => import('../../lib/dom.js').Child} */
export const zoomButtons = (camera) =>
  h(
    'div',
    { class: 'zoom', 'data-repeats': true },
    iconButton('plus', 'Zoom in', () => camera.zoom(ZOOM_STEP)),
    iconButton('minus', 'Zoom out', () => camera.zoom(1 / ZOOM_STEP)),
    iconButton('fit', 'Fit the board', camera.fit),
  );
