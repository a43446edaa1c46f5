// What people at different screens can do for each other: say one of a few things, and give time.

import { announce } from '../announce.js';
import { h } from '../lib/dom.js';
import { prefs, setPrefs } from '../prefs.js';
import { inFull } from '../time.js';
import { button, checkbox } from '../ui/controls.js';
import { closeDialog, openDialog } from '../ui/dialog.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Reaction } from '../types.js' */
/** @import { Session, State } from './session.js' */

/** @type {Record<Reaction, string>} */
const REACTIONS = {
  hello: 'Hello!',
  good_move: 'Good move',
  oops: 'Oops',
  thanks: 'Thanks',
  good_game: 'Good game',
};

/** What a seat last said, unless that is muted. @type {(state: State, seat: number) => string | undefined} */
export function saidBy({ reactions, you }, seat) {
  const reaction = reactions.find(([by]) => by === seat)?.[1];
  return reaction && (prefs.reactions === 'on' || you.seats.includes(seat)) ? REACTIONS[reaction] : undefined;
}

/** For screen readers. @type {(session: Session, before: State) => void} */
export function announceReactions({ state, names }, before) {
  for (const [seat] of state.reactions) {
    const said = saidBy(state, seat);
    if (said && said !== saidBy(before, seat)) announce(`${names[seat - 1]} says: ${said}`);
  }
}

/** @type {(session: Session) => void} */
function chooseReaction(session) {
  const say = (/** @type {Reaction} */ reaction) => {
    closeDialog();
    // On a phone the players are out of sight from this button.
    scrollTo({ top: 0 });
    return session.send({ type: 'react', reaction });
  };
  const reactions = /** @type {Reaction[]} */ (Object.keys(REACTIONS));
  openDialog('Say something', () => [
    h(
      'div',
      { class: 'reactions row' },
      reactions.map((reaction) => button(REACTIONS[reaction], () => say(reaction))),
    ),
    checkbox('Mute the others', prefs.reactions === 'off', (muted) =>
      setPrefs({ reactions: muted ? 'off' : 'on' }),
    ),
  ]);
}

/** @type {(session: Session) => Child} */
export function courtesyButtons(session) {
  const { you, clocks, called_off } = session.state;
  const give = (/** @type {number} */ seat) =>
    button(
      `Give ${session.names[seat - 1]} ${inFull(clocks?.gift_ms ?? 0)}`,
      () => session.send({ type: 'give_time', seat }),
      { icon: 'plus' },
    );
  const isHeard = you.seats.length > 0 && !you.alone && !called_off;
  return (
    isHeard && [button('Say…', () => chooseReaction(session), { icon: 'people' }), you.give_time.map(give)]
  );
}
