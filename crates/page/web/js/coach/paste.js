// A game or a position from elsewhere. The server's reader makes sense of it.

import { playFrom, positionOf } from '../games/position.js';
import { h } from '../lib/dom.js';
import { navigate } from '../navigation.js';
import { field } from '../ui/controls.js';
import { openDialog } from '../ui/dialog.js';
import { form, optionFields, optionProblem, submitButton } from '../ui/options.js';
import { Task } from '../ui/task.js';
import { analysisAddress, analysisPlaceIn } from './address.js';

/** @import { Listing, Options } from '../api.js' */
/** @import { CommonView as View } from '../types.js' */

const code = (/** @type {string} */ text) => h('code', {}, text);

/** @type {(text: string) => import('../types.js').Position} */
function readPosition(text) {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error('That is not a whole position: its JSON is cut short or damaged.', { cause });
  }
}

/** The analysis board's place for a link to it, a position's JSON, or moves. @type {(listing: Listing, options: Options, text: string, signal: AbortSignal) => Promise<string>} */
async function placeFor(listing, options, text, signal) {
  const linked = analysisPlaceIn(text);
  if (linked) return linked;
  const position = /^\s*\{\s*"/.test(text) ? readPosition(text) : undefined;
  // A view's JSON says which rules it is played by.
  const start = { game: listing.name, options: position && 'scores' in position ? {} : options, position };
  const { view, options: inForce } = await playFrom(start, position ? '' : text, signal);
  if (!position && listing.traits.hides_things) throw new Error('Paste a link or a position.');
  const kept = {
    ...start,
    options: position ? inForce : options,
    position: view.from_position ? position : undefined,
  };
  return analysisAddress(listing, kept, view.history);
}

/** It opens with what is on the board, to be copied. @type {(listing: Listing, options: Options, view: View, signal: AbortSignal) => void} */
export function showPaste(listing, options, view, signal) {
  const takesMoves = listing.traits.takes_pasted_moves;
  let text = takesMoves ? view.history.join(' ') : JSON.stringify(positionOf(view));
  const loading = new Task();
  /** @type {(event: Event) => void} */
  const oninput = ({ target }) => void (text = /** @type {HTMLTextAreaElement} */ (target).value);
  const created = (/** @type {HTMLTextAreaElement} */ box) => {
    box.focus();
    box.select();
  };
  const examples = takesMoves
    ? [
        'Such as ',
        code('4453'),
        ' or ',
        code('1. d d 2. e c'),
        ', or rows like ',
        code('..XO...'),
        ', the top one first.',
      ]
    : ['Saved as a file, this is what ', code('--position'), ' reads.'];
  openDialog('Paste a game', () =>
    form(
      () => loading.run(async () => navigate(await placeFor(listing, options, text, signal))),
      field(
        takesMoves ? 'Moves, a link or a board' : 'A position or a link',
        h('textarea', { value: text, oninput, created, rows: 3, spellcheck: 'false', autocapitalize: 'off' }),
      ),
      h('small', {}, examples),
      takesMoves && optionFields(listing.options, options),
      optionProblem(listing.options, loading.problem),
      submitButton('Analyse', loading.busy),
    ),
  );
}
