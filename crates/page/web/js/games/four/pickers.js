// Pickers for the tokens' and the board's colours, the size, and how many in a row.

import { post } from '../../api.js';
import { h } from '../../lib/dom.js';
import { prefs, setPrefs } from '../../prefs.js';
import { navigate } from '../../navigation.js';
import { button, field, input } from '../../ui/controls.js';
import { openDialog } from '../../ui/dialog.js';
import { form, optionFields, optionProblem, submitButton } from '../../ui/options.js';
import { Task } from '../../ui/task.js';

/** @import { Listing, Options } from '../../api.js' */
/** @import { Session } from '../../table/session.js' */

const COLOURS = { '--token-1': 'First player', '--token-2': 'Second player', '--cabinet': 'Board' };

function colourFields() {
  const present = getComputedStyle(document.documentElement);
  const fields = Object.entries(COLOURS).map(([name, label]) => {
    /** @type {(colour: string) => void} */
    const set = (colour) => setPrefs({ colours: { ...prefs.colours, [name]: colour } });
    return field(label, input(present.getPropertyValue(name).trim(), set, { type: 'color' }));
  });
  const chosen = Object.keys(prefs.colours).length > 0;
  return [
    h('div', { class: 'fields' }, fields),
    button('Usual colours', () => setPrefs({ colours: {} }), { disabled: !chosen }),
  ];
}

/** Opens a new table with the same players and terms. @type {(state: Session['state'], options: Options) => Promise<void>} */
async function startAfresh(state, options) {
  const seats = state.seats.map((seat) =>
    seat.kind === 'computer'
      ? { kind: 'computer', opponent: seat.opponent.split(':')[0] }
      : { kind: 'here', name: seat.name },
  );
  const { id } = await post('tables', { game: state.game, options, seats, ...state.settings });
  await navigate(`t/${id}`);
}

/** @type {(session: Session, listing: Listing) => void} */
export function showPickers(session, listing) {
  const options = { ...session.state.options };
  const starting = new Task();
  openDialog('Colours and size', () => [
    colourFields(),
    session.alone &&
      form(
        () => starting.run(() => startAfresh(session.state, options)),
        optionFields(listing.options, options),
        optionProblem(listing.options, starting.problem),
        submitButton('New game on this board', starting.busy),
      ),
  ]);
}
