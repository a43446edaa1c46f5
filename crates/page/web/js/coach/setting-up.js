// The analysis board's editor: a game's own way to place things, with the referee's word on them as they stand.

import { playFrom } from '../games/position.js';
import { replacePlace } from '../lib/address.js';
import { h, redraw } from '../lib/dom.js';
import { range } from '../lib/words.js';
import { navigate } from '../navigation.js';
import { button, segments } from '../ui/controls.js';
import { layout, statusLine } from '../ui/layout.js';
import { optionFields } from '../ui/options.js';
import { Task, reasonOf } from '../ui/task.js';
import { analysisAddress } from './address.js';
import { sidesOf } from './reviewed-game.js';

/** @import { Listing, Options } from '../api.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { CreateEditor } from '../games/game.js' */
/** @import { CommonView as View, Position } from '../types.js' */

/** The referee is asked once the player pauses. */
const PAUSE_MS = 250;

/**
 * @param {{listing: Listing, createEditor?: CreateEditor, options: Options, view: View, signal: AbortSignal}} from
 * @param {{cancel?: () => unknown, tabs: Child}} around
 * @returns {Pick<import('../navigation.js').Screen, 'draw' | 'press'> | undefined}
 */
export function createSettingUp({ listing, createEditor, options: chosen, view, signal }, { cancel, tabs }) {
  if (!createEditor) return undefined;
  const options = { ...chosen };
  let seats = view.scores.length;
  let editor = createEditor(view, sidesOf(view));
  const asking = new Task();
  /** The position as it was last checked, and what is wrong with it. */
  let draft = { text: JSON.stringify(editor.position(true)), fault: '' };
  let timer = 0;
  const leaving = new AbortController();

  /** @type {(position?: Position) => ReturnType<typeof playFrom>} */
  const ask = (position) => playFrom({ game: listing.name, options, position }, '', signal);

  /** @type {(position: Position, more?: Options) => Promise<string>} */
  async function placeOf(position, more) {
    const { from_position: isKept, history } = (await ask(position)).view;
    return analysisAddress(
      listing,
      { game: listing.name, options, position: isKept ? position : undefined },
      history,
      more,
    );
  }

  /** A sound draft goes into the address, so that a reload loses nothing. */
  function checkSoon() {
    const position = editor.position(true);
    if (JSON.stringify(position) === draft.text) return;
    const mine = (draft = { ...draft, text: JSON.stringify(position) });
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const outcome = await placeOf(position, { edit: 1 }).then(
        (place) => ({ place, fault: '' }),
        (error) => ({ place: '', fault: reasonOf(error) }),
      );
      if (draft !== mine || signal.aborted || leaving.signal.aborted) return;
      draft.fault = outcome.fault;
      if (outcome.place) replacePlace(outcome.place);
      redraw();
    }, PAUSE_MS);
  }

  /** What is on the board stays, if the new rules allow it. */
  const changeRules = () =>
    asking.run(async () => {
      const kept = { ...editor.position(true), scores: undefined, to_move: undefined };
      const { view: next } = await ask(kept).catch(() => ask());
      [editor, seats] = [createEditor(next, sidesOf(next)), next.scores.length];
    });

  const analyse = () => asking.run(async () => navigate(await placeOf(editor.position(false))));

  function rules() {
    const { min, max } = listing.seats;
    const counts = range(max - min + 1).map((more) => String(min + more));
    return h(
      'div',
      { class: 'stack', onchange: changeRules },
      max > min &&
        segments(
          'Players',
          counts.map((count) => [count, count]),
          String(seats),
          (count) => (options.players = count),
        ),
      h('details', {}, h('summary', {}, 'Rules'), optionFields(listing.options, options)),
    );
  }

  function leave() {
    leaving.abort();
    return cancel?.();
  }

  return {
    draw() {
      checkSoon();
      return layout({
        name: listing.name,
        title: 'Set up a position',
        lead: h(
          'div',
          { class: 'setting-up' },
          statusLine(draft.fault ? 'wrong' : 'studying', 'Set up a position', draft.fault || editor.prompt()),
          button('Analyse', analyse, { class: 'primary', 'aria-busy': asking.busy }),
        ),
        board: editor.draw(),
        move: asking,
        panel: [
          editor.controls(),
          h('div', { class: 'tools' }, cancel && button('Cancel', leave), button('Clear', editor.clear)),
          rules(),
          tabs,
        ],
      });
    },
    press: (key) => editor.press(key),
  };
}
