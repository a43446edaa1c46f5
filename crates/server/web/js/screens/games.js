// All the player's games, their record, and games brought in from a file.

import { catalog, get, request } from '../api.js';
import { recordTable } from '../coach/record.js';
import { h } from '../lib/dom.js';
import { loadGames, myGames } from '../my-games.js';
import { navigate } from '../navigation.js';
import { hasServer } from '../transport.js';
import { icon } from '../ui/art.js';
import { linkButton, problem } from '../ui/controls.js';
import { gameList, groupedGames, staleListWarning } from '../ui/game-list.js';
import { Task } from '../ui/task.js';

/** @type {(picker: HTMLInputElement) => Promise<void>} */
async function importRecord(picker) {
  const body = picker.files?.[0];
  picker.value = '';
  if (!body) return;
  /** @type {import('../types.js').Created} */
  const { id } = await (await request('import', { method: 'POST', body })).json();
  await navigate(`t/${id}`);
}

/** @returns {Promise<import('../navigation.js').Screen>} */
export async function open() {
  /** @type {Promise<import('../types.js').PlayerRecord>} */
  const record = get('record');
  const [listings, { standings }] = await Promise.all([catalog(), record, loadGames()]);
  const importing = new Task();
  /** @type {(event: Event) => unknown} */
  const onchange = ({ target }) =>
    importing.run(() => importRecord(/** @type {HTMLInputElement} */ (target)));
  const picker = h('input', { class: 'unseen', type: 'file', accept: '.json,application/json', onchange });
  return {
    title: () => 'Your games · Parlour',
    draw() {
      const { pressing, atLeisure, running, invitations, finished } = groupedGames();
      return h(
        'div',
        { class: 'sheet narrow' },
        h(
          'div',
          { class: 'heading' },
          h('h1', {}, 'Your games'),
          h(
            'div',
            { class: 'row' },
            hasServer && linkButton('Devices', 'devices', { icon: 'devices' }),
            h('label', { class: 'button' }, icon('upload'), 'Import', picker),
          ),
        ),
        problem(importing.problem),
        staleListWarning(),
        gameList('Your turn', [...pressing, ...atLeisure], listings),
        gameList('Their turn', running, listings),
        gameList('Invitations', invitations, listings),
        recordTable(standings, listings),
        gameList('Finished', finished, listings),
        !myGames.tables.length &&
          h(
            'div',
            { class: 'empty card' },
            h('p', {}, 'Every game that you play is kept here.'),
            linkButton('Play one', ''),
          ),
      );
    },
  };
}
