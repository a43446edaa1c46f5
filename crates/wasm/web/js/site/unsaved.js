// What the database has refused is held in memory, with a warning, until a later write works.

import { resultOf, transact } from './database.js';
import { warn, withdraw } from './warnings.js';

/**
 * The workers know the rest of each row.
 * @typedef {{id: string}} Row
 * @typedef {Row & {saves: number, running: number, updated_ms: number, terms: {record_id?: string}}} TableRow
 * @typedef {{finished_ms: number, outcome: object}} Result
 * @typedef {(name: string) => IDBObjectStore} Stores
 * @typedef {{row: TableRow, result: Result | null, erased: boolean, base: number}} Change `base` is the `saves` that it replaces.
 */

const NOT_SAVING =
  'This browser is not saving your games: its storage is full or switched off. You can play on. To keep them, use Export everything, under Games, before you close this tab.';
const RETRY_MS = 3000;
const PROGRESS = /** @type {const} */ (['results', 'puzzles', 'notebook']);

export const unsaved = {
  /** @type {Map<string, Change>} */
  tables: new Map(),
  /** @type {Map<string, Row>} */
  results: new Map(),
  /** @type {Map<string, Row>} */
  puzzles: new Map(),
  /** @type {Map<string, Row>} */
  notebook: new Map(),
};

/** Each message is the id of a table that has been stored, by this tab or another. */
export const changes = () => new BroadcastChannel('parlour.tables');
export const announcer = changes();

/** @type {<T>(query: (store: Stores) => Promise<T>) => Promise<T | undefined>} */
export const read = (query) => transact('readonly', query).catch(() => void warn(NOT_SAVING));

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/** Writes take turns, since each changes what is held. @type {<T>(write: () => Promise<T>) => Promise<T>} */
export function inTurn(write) {
  const written = latest.then(write);
  latest = written.catch(() => {});
  return written;
}

/** @type {(a: Result, b: Result) => boolean} */
export const haveOneOutcome = (a, b) => JSON.stringify(a.outcome) === JSON.stringify(b.outcome);

/** Says no if somebody else has stored the table since. @type {(store: Stores, change: Change) => Promise<boolean>} */
export async function putTable(store, { row, result, erased, base }) {
  const [{ id }, tables, results] = [row, store('tables'), store('results')];
  if (((await resultOf(tables.get(id)))?.saves ?? 0) !== base) return false;
  if (erased) tables.delete(id);
  else tables.put(row);
  /** @type {Result | undefined} */
  const before = await resultOf(results.get(id));
  if (before && !result && row.running) results.delete(id);
  if (!result || (before && haveOneOutcome(before, result))) return true;
  // An imported game takes the place of its result, if that is here without it.
  for (const alike of await resultOf(results.index('finished').getAll(result.finished_ms))) {
    if (haveOneOutcome(alike, result) && !(await resultOf(tables.count(alike.id)))) results.delete(alike.id);
  }
  results.put({ id, ...result });
  return true;
}

let retry = 0;

/** Writes all that is held, or else tries again soon. Call it in turn. */
export async function catchUp() {
  clearTimeout(retry);
  if (Object.values(unsaved).every(({ size }) => !size)) return;
  try {
    await transact('readwrite', async (store) => {
      for (const name of PROGRESS) for (const row of unsaved[name].values()) store(name).put(row);
      for (const change of unsaved.tables.values()) {
        if ((await putTable(store, change)) || change.erased) continue;
        // Another tab has played on meanwhile, so both games are kept.
        const id = `${change.row.id}-${change.row.updated_ms}`;
        await putTable(store, { ...change, row: { ...change.row, id }, base: 0 });
      }
    });
  } catch {
    warn(NOT_SAVING);
    retry = setTimeout(() => inTurn(catchUp), RETRY_MS);
    return;
  }
  const ids = [...unsaved.tables.keys()];
  for (const held of Object.values(unsaved)) held.clear();
  withdraw(NOT_SAVING);
  for (const id of ids) announcer.postMessage(id);
}
