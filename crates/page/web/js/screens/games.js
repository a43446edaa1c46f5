// All the player's games, their record, and games brought in from a file.

import { catalog, get, request } from '../api.js';
import { progressCard } from '../coach/progress.js';
import { recordTable } from '../coach/record.js';
import { h } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { loadGames, myGames, refreshGames, showOlderGames } from '../my-games.js';
import { navigate } from '../navigation.js';
import { hasServer } from '../transport.js';
import { icon } from '../ui/art.js';
import { button, linkButton, problem } from '../ui/controls.js';
import { gameList, groupedGames, staleListWarning } from '../ui/game-list.js';
import { Task } from '../ui/task.js';
import { exportEverything, holdsEverything, importEverything } from './everything.js';

/** @type {(body: Blob) => Promise<void>} */
async function importRecord(body) {
  /** @type {import('../types.js').Created} */
  const { id } = await (await request('import', { method: 'POST', body })).json();
  await navigate(`t/${id}`);
}

async function fetchRecord() {
  /** @type {[import('../types.js').PlayerRecord, import('../types.js').Progress]} */
  const [{ standings }, { trends }] = await Promise.all([get('record'), get('progress')]);
  if (trends.length) await loadStyles('coach');
  return { standings, trends };
}

/** What the record depends on. @type {(tables: import('../types.js').TableEntry[]) => string} */
const endingsOf = (tables) =>
  JSON.stringify(tables.filter(({ status }) => status === 'over').map(({ id, winners }) => [id, winners]));

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ signal }) {
  const [listings, loaded] = await Promise.all([catalog(), fetchRecord(), loadGames(signal)]);
  let { standings, trends } = loaded;
  const reloadRecord = async () => ({ standings, trends } = await fetchRecord());
  /** @type {(typeof myGames.listeners)[number]} */
  const follow = (before) =>
    void (endingsOf(before) !== endingsOf(myGames.tables) && new Task().run(reloadRecord));
  myGames.listeners.push(follow);
  signal.addEventListener('abort', () => myGames.listeners.splice(myGames.listeners.indexOf(follow), 1));
  const transfer = new Task();
  /** @type {string | undefined} */
  let told;
  /** @type {(file?: File) => Promise<void>} */
  async function importFile(file) {
    told = undefined;
    if (!file) return;
    if (!(await holdsEverything(file))) return importRecord(file);
    told = await importEverything(file);
    await Promise.all([reloadRecord(), refreshGames()]);
  }
  /** @type {(event: {target: HTMLInputElement}) => unknown} */
  const onchange = ({ target }) =>
    transfer.run(() => importFile(target.files?.[0]).finally(() => (target.value = '')));
  const exportAll = () => transfer.run(async () => (told = await exportEverything()));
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
            button('Export everything', exportAll, { icon: 'download', 'aria-busy': transfer.busy }),
          ),
        ),
        problem(transfer.problem),
        told && h('p', { role: 'status' }, told),
        staleListWarning(),
        gameList('Your turn', [...pressing, ...atLeisure], listings),
        gameList('Their turn', running, listings),
        gameList('Invitations', invitations, listings),
        recordTable(standings, listings),
        progressCard(trends, listings),
        gameList('Finished', finished, listings),
        myGames.hasMore && h('div', { class: 'row fill' }, button('Show older games', showOlderGames)),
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
