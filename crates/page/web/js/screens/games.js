// All the player's games, their record, and games brought in from a file.

import { catalog, get, request } from '../api.js';
import { recordTable } from '../coach/record.js';
import { h } from '../lib/dom.js';
import { loadGames, myGames } from '../my-games.js';
import { navigate } from '../navigation.js';
import { hasServer } from '../transport.js';
import { icon } from '../ui/art.js';
import { button, linkButton, problem } from '../ui/controls.js';
import { gameList, groupedGames, staleListWarning } from '../ui/game-list.js';
import { Task } from '../ui/task.js';
import { exportEverything, holdsEverything, importEverything } from './moving.js';

/** @type {(body: Blob) => Promise<void>} */
async function importRecord(body) {
  /** @type {import('../types.js').Created} */
  const { id } = await (await request('import', { method: 'POST', body })).json();
  await navigate(`t/${id}`);
}

async function load() {
  /** @type {Promise<import('../types.js').PlayerRecord>} */
  const record = get('record');
  return (await Promise.all([record, loadGames()]))[0].standings;
}

/** @returns {Promise<import('../navigation.js').Screen>} */
export async function open() {
  const [listings, loaded] = await Promise.all([catalog(), load()]);
  let standings = loaded;
  const moving = new Task();
  /** @type {string | undefined} */
  let told;
  /** @type {(file?: File) => Promise<void>} */
  async function importFile(file) {
    told = undefined;
    if (!file) return;
    if (!(await holdsEverything(file))) return importRecord(file);
    told = await importEverything(file);
    standings = await load();
  }
  /** @type {(event: {target: HTMLInputElement}) => unknown} */
  const onchange = ({ target }) =>
    moving.run(() => importFile(target.files?.[0]).finally(() => (target.value = '')));
  const exportAll = () => moving.run(async () => (told = await exportEverything()));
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
            button('Export everything', exportAll, { icon: 'download', 'aria-busy': moving.busy }),
          ),
        ),
        problem(moving.problem),
        told && h('p', { role: 'status' }, told),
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
