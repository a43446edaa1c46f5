// A game or a position from elsewhere. The server's reader makes sense of it.

import { viewAfter } from '../games/position.js';
import { h } from '../lib/dom.js';
import { navigate } from '../navigation.js';
import { field } from '../ui/controls.js';
import { openDialog } from '../ui/dialog.js';
import { form, optionFields, optionProblem, submitButton } from '../ui/options.js';
import { Task } from '../ui/task.js';
import { analysisAddress } from './address.js';

/** @import { Listing, Options } from '../api.js' */

const code = (/** @type {string} */ text) => h('code', {}, text);

/** Opens the analysis board at whatever `moves` describes. @type {(game: string, options: Options, moves: string, signal: AbortSignal) => Promise<void>} */
export async function analyseText(game, options, moves, signal) {
  const view = await viewAfter(game, options, moves, signal);
  await navigate(analysisAddress(options, view.history));
}

/** @type {(listing: Listing, options: Options, moves: string, signal: AbortSignal) => void} */
export function showPaste(listing, options, moves, signal) {
  const loading = new Task();
  /** @type {(event: Event) => void} */
  const oninput = ({ target }) => void (moves = /** @type {HTMLTextAreaElement} */ (target).value);
  const created = (/** @type {HTMLTextAreaElement} */ box) => {
    box.focus();
    box.select();
  };
  openDialog('Paste a game', () =>
    form(
      () => loading.run(() => analyseText(listing.name, options, moves, signal)),
      field(
        'Moves, a link or a board',
        h('textarea', {
          value: moves,
          oninput,
          created,
          rows: 3,
          spellcheck: 'false',
          autocapitalize: 'off',
        }),
      ),
      h(
        'small',
        {},
        'Such as ',
        code('4453'),
        ' or ',
        code('1. d d 2. e c'),
        ', or rows like ',
        code('..XO...'),
        ', the top one first.',
      ),
      optionFields(listing.options, options),
      optionProblem(listing.options, loading.problem),
      submitButton('Analyse', loading.busy),
    ),
  );
}
