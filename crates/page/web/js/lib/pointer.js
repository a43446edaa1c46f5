// Mouse, pen and touch, as one kind of press.

import { redraw } from './dom.js';
import { isStrayTap } from './double-tap.js';

/** @typedef {{x: number, y: number}} Point */

/** How far, in pixels, a press may wander and still be a tap. */
const TAP_SLOP = 8;

/**
 * Follows a press until it is released. Scrolling cancels it, and so does being the second half of a double tap.
 * @param {PointerEvent} press
 * @param {{drag?: (event: PointerEvent) => void, release: (event: PointerEvent, dragged: boolean) => void,
 *   cancel?: () => void}} handlers
 */
export function follow(press, { drag, release, cancel }) {
  if (press.button !== 0) return;
  const listening = new AbortController();
  let dragged = false;
  /** @type {(event: PointerEvent) => void} */
  const listener = (event) => {
    if (event.pointerId !== press.pointerId) return;
    dragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > TAP_SLOP;
    if (event.type !== 'pointermove') listening.abort();
    if (event.type === 'pointerup' && (dragged || !isStrayTap())) release(event, dragged);
    else if (event.type !== 'pointermove') cancel?.();
    else if (dragged) drag?.(event);
    redraw();
  };
  for (const type of /** @type {const} */ (['pointermove', 'pointerup', 'pointercancel'])) {
    addEventListener(type, listener, { signal: listening.signal });
  }
}

/** Where a pointer is, in a drawing's own units. @type {(svg: EventTarget | null, event: MouseEvent) => Point} */
export function pointIn(svg, event) {
  const toScreen = /** @type {SVGSVGElement} */ (svg).getScreenCTM();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * The item nearest to `point`, if any is within `reach`. This is what lets a finger hit a small target.
 * @type {<T>(items: T[], place: (item: T) => Point, point: Point, reach?: number) => T | undefined}
 */
export function nearest(items, place, point, reach = Infinity) {
  const ranked = items.map((item) => ({ item, gap: distance(place(item), point) }));
  return ranked.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap)[0]?.item;
}

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/**
 * The item that an arrow key leads to: the nearest one ahead, preferring those straight ahead.
 * @type {<T>(items: T[], place: (item: T) => Point, from: Point, heading: Point) => T | undefined}
 */
export function ahead(items, place, from, heading) {
  /** @type {(point: Point) => Point} */
  const seenFromHere = ({ x, y }) => ({
    x: (x - from.x) * heading.x + (y - from.y) * heading.y,
    y: 2 * ((x - from.x) * heading.y - (y - from.y) * heading.x),
  });
  const inFront = items.filter((item) => seenFromHere(place(item)).x > 1);
  return nearest(inFront, (item) => seenFromHere(place(item)), { x: 0, y: 0 });
}
