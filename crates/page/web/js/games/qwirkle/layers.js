// What lies on the table: cells, power-ups, tiles, the lines that score, and the effects of a turn.

import { classes, h } from '../../lib/dom.js';
import { range } from '../../lib/words.js';
import { at, piece } from '../../ui/art.js';
import { onScreen } from './boxed.js';
import { PITCH, centre, hexagon, placementOf, spoken, tileFace } from './tiles.js';

/** @import { Child, Props } from '../../lib/dom.js' */
/** @import { QwirkleView } from '../../types.js' */
/** @import { Cell } from './tiles.js' */

/** The classic grid has no edge, so it is drawn further than 108 tiles can reach in play. */
const REACH = 60 * PITCH;
const ENDLESS_GRID = range((2 * REACH) / PITCH)
  .map((line) => (line + 0.5) * PITCH - REACH)
  .map((offset) => `M${offset} ${-REACH}V${REACH}M${-REACH} ${offset}H${REACH}`)
  .join('');

/** @type {(view: QwirkleView, cell: Cell, props: Props, ...children: Child[]) => Child} */
const onCell = (view, cell, props, ...children) =>
  h('g', { key: `${cell}`, style: at(centre(view.rules, cell)), ...props }, children);

/** @type {(radius: number | null) => Child} */
function emptyCells(radius) {
  if (!radius) return h('path', { class: 'grid', d: ENDLESS_GRID });
  const centres = hexagon(radius).map((cell) => centre('hex', cell));
  const outlines = centres.map(({ x, y }) => `M${x} ${y}m0-54l47 27v54l-47 27-47-27v-54z`);
  return h('path', { class: 'cells', d: outlines.join('') });
}

/** @type {(kind: string) => Child} */
export const powerUpFace = (kind) => [piece('hex', { class: 'plate' }), piece(kind)];

/** @type {(view: QwirkleView) => Child} */
export function ground(view) {
  onScreen.grid = view.rules;
  const powerUps = view.power_ups.map(({ cell, kind }) =>
    onCell(
      view,
      cell,
      { class: `power-up ${kind}`, role: 'img', 'aria-label': `${kind.toUpperCase()} at ${cell}` },
      h('title', {}, kind.toUpperCase()),
      powerUpFace(kind),
    ),
  );
  return h('g', { class: 'ground' }, emptyCells(view.radius), powerUps);
}

/** The Qwirkles of the turn that has just ended. They keep their glow until the next tile. @type {(view: QwirkleView) => QwirkleView['turn']['lines']} */
const freshQwirkles = ({ turn, last_turn: last }) =>
  turn.placed.length ? [] : (last?.lines.filter(({ qwirkle }) => qwirkle) ?? []);

/** @type {(view: QwirkleView) => Child} */
export function tiles(view) {
  const cheering = freshQwirkles(view).flatMap(({ cells }) => cells.map(String));
  const [fresh, recent] = [view.turn, view.last_turn].map((turn) =>
    turn?.placed.map(({ cell }) => `${cell}`),
  );
  const drawn = view.board.map(({ cell, tile }) => {
    const order = cheering.indexOf(`${cell}`);
    const flags = {
      fresh: fresh?.includes(`${cell}`),
      recent: recent?.includes(`${cell}`),
      cheering: order >= 0,
    };
    const style = { ...at(centre(view.rules, cell)), '--order': order < 0 ? undefined : String(order) };
    return onCell(
      view,
      cell,
      { class: classes('laid', flags), style, role: 'img', 'aria-label': `${spoken(tile)} at ${cell}` },
      tileFace(view.rules, tile),
      (flags.fresh || flags.recent) && piece(view.rules, { class: 'outline' }),
    );
  });
  return h('g', { class: 'tiles' }, drawn);
}

/** A band under each line that this turn scores, and its points at the end. @type {(view: QwirkleView) => {bands: Child, points: Child}} */
export function lines(view) {
  const drawn = [...view.turn.lines, ...freshQwirkles(view)].map(({ cells, points, qwirkle }) => {
    const [first, last] = [cells[0], cells[cells.length - 1]].map((cell) => centre(view.rules, cell));
    const length = Math.hypot(last.x - first.x, last.y - first.y);
    const [x, y] = length ? [(last.x - first.x) / length, (last.y - first.y) / length] : [1, 0];
    const end = { x: last.x + 0.56 * PITCH * x, y: last.y + 0.56 * PITCH * y };
    return [
      h('path', { class: classes('band', { qwirkle }), d: `M${first.x} ${first.y}L${last.x} ${last.y}` }),
      h('g', { class: 'line-points', style: at(end) }, h('circle', { r: 21 }), h('text', {}, points)),
    ];
  });
  return {
    bands: h(
      'g',
      { class: 'bands' },
      drawn.map(([band]) => band),
    ),
    points: h(
      'g',
      { class: 'line-scores', 'aria-hidden': true },
      drawn.map(([, points]) => points),
    ),
  };
}

/** The cells where the held tile may go. @type {(view: QwirkleView, targets: import('./hand.js').Target[], aimed?: Cell, tile?: string) => Child} */
export const lit = (view, targets, aimed, tile) =>
  h(
    'g',
    { class: 'lit-cells' },
    targets.map(({ cell, wild }) =>
      onCell(
        view,
        cell,
        {
          class: classes('lit', { faint: !tile, wild }),
          role: tile && 'button',
          'aria-label': tile && `Place at ${cell}`,
        },
        piece(view.rules, { class: 'outline' }),
        tile && `${cell}` === `${aimed}` && tileFace(view.rules, tile),
      ),
    ),
  );

/** Suggested placements, numbered in order. @type {(view: QwirkleView, marks: string[]) => Child} */
export const advice = (view, marks) =>
  h(
    'g',
    { class: 'advice', 'aria-hidden': true },
    marks
      .flatMap((mark) => placementOf(mark) ?? [])
      .map(({ cell, tile }, index) =>
        onCell(
          view,
          cell,
          {},
          tileFace(view.rules, tile),
          piece(view.rules, { class: 'outline' }),
          h('g', { transform: 'translate(30 -34)' }, h('circle', { r: 19 }), h('text', {}, index + 1)),
        ),
      ),
  );

/** What should flash up as one view gives way to the next. @type {(before: QwirkleView, view: QwirkleView) => Child[]} */
export function effectsBetween(before, view) {
  const key = view.history.length;
  /** @type {(cell: Cell, kind: string, text: string) => Child} */
  const burst = (cell, kind, text) =>
    onCell(
      view,
      cell,
      { class: `burst ${kind}`, key: `${key} ${kind} ${cell}` },
      h('circle', { r: 60 }),
      h('text', {}, text),
    );
  const taken = view.board.map(({ cell }) => `${cell}`);
  const fired = before.power_ups.filter(({ cell }) => taken.includes(`${cell}`));
  const effects = fired.map(({ cell, kind }) => burst(cell, kind, `${kind.toUpperCase()}!`));

  const last = view.last_turn;
  const end = last?.placed.at(-1)?.cell;
  if (!last || !end || JSON.stringify(last.placed) === JSON.stringify(before.last_turn?.placed))
    return effects;
  const [qwirkle] = freshQwirkles(view);
  const undone = (last.undone?.placed ?? []).map(({ cell, tile }) =>
    onCell(view, cell, { class: 'undone', key: `${key} ${cell}` }, tileFace(view.rules, tile)),
  );
  const scored = qwirkle
    ? burst(qwirkle.cells[3], 'cheer', `Qwirkle! +${last.points}`)
    : !fired.length && burst(end, 'scored', `+${last.points}`);
  return [...effects, ...undone, scored];
}
