// Under the board: the turn's running score, the player's tiles, and the ways to end a turn.

import { classes, h } from '../../lib/dom.js';
import { counted, withNames } from '../../lib/words.js';
import { button } from '../../ui/controls.js';
import { placementOf, spoken, swappedBy, tilePicture } from './tiles.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Frame } from '../game.js' */
/** @import { Hand } from './hand.js' */
/** @import { QwirkleLastTurn, QwirkleTurnSoFar, QwirkleView } from '../../types.js' */

/** How a turn's points add up. @type {(turn: QwirkleTurnSoFar | QwirkleLastTurn) => string} */
function sumOf({ lines, placed, fired, bonus }) {
  const parts = lines.map(({ points }) => points);
  const sum = [
    ...(lines.length ? parts : [placed.length]),
    ...(bonus ? [`${bonus} for going out`] : []),
  ].join(' + ');
  return fired.some(({ kind }) => kind === 'double') ? `${sum}, doubled` : sum;
}

/** This turn's sum, or else the last turn's. @type {(frame: Frame<QwirkleView>) => Child} */
export function turnScore({ view, names }) {
  const turn = view.turn.placed.length ? view.turn : view.last_turn;
  if (!turn) return h('p', { class: 'turn-score' });
  const who = 'seat' in turn ? names[turn.seat - 1] : 'This turn';
  if ('swapped' in turn && !turn.placed.length) {
    return h(
      'p',
      { class: 'turn-score' },
      `${who} ${turn.swapped ? `swapped ${counted(turn.swapped, 'tile')}` : 'passed'}.`,
    );
  }
  const sum = sumOf(turn);
  return h(
    'p',
    { class: 'turn-score' },
    h(
      'span',
      {},
      `${who}: `,
      h('b', {}, counted(turn.points, 'point')),
      sum !== `${turn.points}` && ` (${sum})`,
    ),
    turn.lines.some(({ qwirkle }) => qwirkle) && h('b', { class: 'fired cheer' }, 'Qwirkle!'),
    turn.fired.map(({ kind, account }) => h('span', { class: `fired ${kind}` }, withNames(account, names))),
  );
}

/** @type {(hand: Hand, grab: (press: PointerEvent, index: number) => void, choose: (index: number) => void) => Child} */
export function rack(hand, grab, choose) {
  const { view, legal, marks = [] } = hand.frame;
  const advised = [...marks.flatMap(swappedBy), placementOf(marks[0] ?? '')?.tile];
  const slots = view.hand.map((tile, index) => {
    const chosen = hand.held === index || Boolean(hand.swapping?.has(index));
    const idle = legal.length > 0 && !hand.swapping && !hand.cellsFor(tile).length;
    const twinsBefore = view.hand.slice(0, index).filter((other) => other === tile).length;
    const isAdvised = advised.filter((other) => other === tile).length > twinsBefore;
    const props = {
      type: 'button',
      key: `${tile} ${twinsBefore}`,
      class: classes('racked', { idle, advised: isAdvised }),
      'aria-label': spoken(tile) + (idle ? ', fits nowhere' : ''),
      'aria-pressed': chosen,
      disabled: !legal.length,
      onpointerdown: (/** @type {PointerEvent} */ press) => grab(press, index),
      // A pointer's click is handled as a press, so this is for keys and screen readers.
      onclick: (/** @type {MouseEvent} */ click) => click.detail === 0 && choose(index),
    };
    return h('button', props, tilePicture(view.rules, tile));
  });
  return h('div', { class: 'rack', role: 'group', 'aria-label': 'Your tiles' }, slots);
}

/** @type {(hand: Hand, sort: Child) => Child} */
export function turnButtons(hand, sort) {
  // Whoever has slipped, and goes on to where Done was, spends nothing.
  if (hand.wildAt) {
    const spend = button('Use the WILD', () => hand.spendWild(), { class: 'primary' });
    return h(
      'div',
      { class: 'turn-buttons' },
      spend,
      button('Put it back', () => (hand.wildAt = undefined)),
    );
  }
  const { view, legal, unplay, marks = [] } = hand.frame;
  const finish = () => hand.finish();
  const primary = {
    class: classes('primary', { advised: marks[0] === 'done' }),
    icon: 'check',
    key: 'finish',
  };
  const { swapping } = hand;
  const begun = legal.length > 0 && view.turn.placed.length > 0;
  const buttons = swapping
    ? [
        button('Cancel', () => hand.toggleSwap(), { key: 'other' }),
        button(`Swap ${counted(swapping.size, 'tile')}`, finish, { ...primary, disabled: !swapping.size }),
      ]
    : [
        begun
          ? button('Undo tile', () => unplay?.(), { key: 'other', icon: 'undo', disabled: !unplay })
          : button('Swap', () => hand.toggleSwap(), { key: 'other', icon: 'swap', disabled: !hand.canSwap }),
        legal.includes('pass')
          ? button('Pass', finish, primary)
          : button(begun ? `Done +${view.turn.points}` : 'Done', finish, {
              ...primary,
              disabled: !legal.includes('done'),
            }),
      ];
  return h('div', { class: 'turn-buttons' }, sort, buttons);
}
