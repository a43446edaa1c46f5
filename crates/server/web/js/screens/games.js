// Past games, the player's record, and games brought in from a file.

import { catalog, get, request } from '../api.js';
import { recordTable } from '../coach/record.js';
import { h } from '../lib/dom.js';
import { navigate } from '../navigation.js';
import { icon } from '../ui/art.js';
import { linkButton, problem } from '../ui/controls.js';
import { gameList } from '../ui/game-list.js';
import { Task } from '../ui/task.js';

/** @type {(picker: HTMLInputElement) => Promise<void>} */
async function importRecord(picker) {
  const body = picker.files?.[0];
  picker.value = '';
  if (!body) return;
  const { id } = await (await request('import', { method: 'POST', body })).json();
  await navigate(`t/${id}`);
}

/** @returns {Promise<import('../navigation.js').Screen>} */
export async function open() {
  const [listings, { tables }, { standings }] = await Promise.all([catalog(), get('tables'), get('record')]);
  const importing = new Task();
  /** @type {(event: Event) => unknown} */
  const onchange = ({ target }) =>
    importing.run(() => importRecord(/** @type {HTMLInputElement} */ (target)));
  const picker = h('input', { class: 'unseen', type: 'file', accept: '.json,application/json', onchange });
  return {
    title: () => 'Your games · Parlour',
    draw: () =>
      h(
        'div',
        { class: 'sheet narrow' },
        h(
          'div',
          { class: 'heading' },
          h('h1', {}, 'Your games'),
          h('label', { class: 'button' }, icon('upload'), 'Import', picker),
        ),
        problem(importing.problem),
        recordTable(standings, listings),
        tables.length
          ? gameList(tables, listings)
          : h(
              'div',
              { class: 'empty card' },
              h('p', {}, 'Every game that you play is kept here.'),
              linkButton('Play one', ''),
            ),
      ),
  };
}
