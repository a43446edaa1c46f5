// Setting up a table by hand: a cell, then the tiles of its line, one tap each.

import { h } from '../../lib/dom.js';
import { button, field, iconButton, input } from '../../ui/controls.js';
import { createCursorTable, isSame, onward } from './cursor.js';
import { palette, smallRack } from './palette.js';

/** @import { Editor } from '../game.js' */
/** @import { QwirklePowerUp, QwirkleView } from '../../types.js' */
/** @import { Cell } from './tiles.js' */

/** @type {QwirklePowerUp[]} */
const POWER_UPS = ['undo', 'double', 'wild'];
const RACK = 6;
const NUMBER = { type: 'number', inputmode: 'numeric', min: 0 };

/** @type {(start: QwirkleView) => Editor} */
export function createEditor(start) {
  const table = createCursorTable();
  const seat = typeof start.to_move === 'number' ? start.to_move : (start.seat ?? 1);
  const total = start.hand_sizes.reduce((sum, size) => sum + size, start.board.length + start.bag_size);
  let { board, power_ups: powerUps } = start;
  let hand = start.seat === seat ? start.hand : [];
  const scores = start.scores.map(String);
  let wilds = String(start.wilds ?? 0);
  /** Where the next tile goes; onto the rack if this is undefined. @type {Cell | undefined} */
  let cursor = board.length ? undefined : [0, 0];

  /** @returns {QwirkleView} */
  const view = () => ({
    ...start,
    ...{ board, hand, power_ups: powerUps, hand_sizes: [], bag_size: total - board.length },
    ...{ turn: { ...start.turn, placed: [], lines: [] }, last_turn: null },
  });

  /** @type {(cell: Cell) => void} */
  function vacate(cell) {
    board = board.filter((laid) => !isSame(laid.cell, cell));
    powerUps = powerUps.filter((live) => !isSame(live.cell, cell));
  }

  /** @type {(tile: string) => void} */
  function add(tile) {
    if (!cursor) return void (hand = [...hand.slice(0, RACK - 1), tile]);
    vacate(cursor);
    board = [...board, { cell: cursor, tile }];
    cursor = onward(view(), cursor, 2) ?? cursor;
  }

  /** Empties the cursor's cell, or else takes back the newest tile. */
  function erase() {
    if (!cursor) return void (hand = hand.slice(0, -1));
    const isOnSomething = [...board, ...powerUps].some(({ cell }) => isSame(cell, cursor));
    if (!isOnSomething) cursor = board.at(-1)?.cell ?? cursor;
    vacate(cursor);
  }

  /** @type {(kind: QwirklePowerUp) => void} */
  function mark(kind) {
    if (!cursor) return;
    vacate(cursor);
    powerUps = [...powerUps, { cell: cursor, kind }];
  }

  /** @type {(index: number) => void} */
  function pressRack(index) {
    if (!cursor) hand = hand.filter((_, place) => place !== index);
    cursor = undefined;
  }

  return {
    draw: () => [
      table.draw({ view: view(), cursor, tap: (cell) => (cursor = cell) }),
      h(
        'div',
        { key: 'entering', class: 'entering' },
        palette(view(), add),
        h(
          'div',
          { class: 'turn-buttons', 'data-repeats': true },
          smallRack(view(), pressRack, !cursor),
          iconButton('undo', 'Take a tile off', erase, { class: 'square' }),
        ),
      ),
    ],

    prompt: () =>
      cursor
        ? 'Row by row: tap a cell, then its tile and those that follow. Then tap the rack.'
        : 'Tap the tiles of your rack.',

    controls: () => [
      start.radius &&
        h(
          'div',
          { class: 'row fill', role: 'group', 'aria-label': 'Put a power-up on the chosen cell' },
          POWER_UPS.map((kind) => button(kind.toUpperCase(), () => mark(kind), { disabled: !cursor })),
        ),
      h(
        'div',
        { class: 'numbers' },
        scores.map((score, index) =>
          field(
            index + 1 === seat ? 'Your score' : `Player ${index + 1}’s score`,
            input(score, (typed) => (scores[index] = typed), NUMBER),
          ),
        ),
        start.radius &&
          field(
            'Tiles laid by a WILD',
            input(wilds, (typed) => (wilds = typed), NUMBER),
          ),
      ),
    ],

    press(key) {
      const cell = table.cellAfter(key);
      if (key === 'Backspace') erase();
      cursor = cell ?? cursor;
      return Boolean(cell) || key === 'Backspace';
    },

    clear: () => void ([board, hand, powerUps, cursor] = [[], [], [], [0, 0]]),

    position: (isDraft) => ({
      board: board.map(({ tile, cell }) => `${tile}@${cell}`),
      to_move: seat,
      scores: scores.map(Number),
      // A rack that is still being filled is nobody's yet.
      ...(isDraft && hand.length < RACK ? { seat: null } : { hand }),
      ...(start.radius ? { power_ups: powerUps, wilds: Number(wilds) } : {}),
    }),
  };
}
