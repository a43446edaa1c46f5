// Games and progress, as the workers ask for them. What the database refuses is kept in memory, with a warning.

import { resultOf, transact } from './database.js';
import { warn, withdraw } from './warnings.js';

/**
 * The workers know the rest of each row.
 * @typedef {{id: string}} Row
 * @typedef {Row & {saves: number, running: number, updated_ms: number}} TableRow
 * @typedef {Row & {result: string}} PuzzleRow
 */

const NOT_SAVING =
  'This browser is not saving your games: its storage is full or switched off. You can play on. To keep them, use Export everything, under Games, before you close this tab.';

const unsaved = {
  /** Each with the `saves` of the row in the database. @type {Map<string, {row: TableRow, base: number, erased: boolean}>} */
  tables: new Map(),
  /** @type {Map<string, Row>} */
  results: new Map(),
  /** @type {Map<string, Row>} */
  puzzles: new Map(),
};

/** Each message is the id of a table that has been stored, by this tab or another. */
export const changes = () => new BroadcastChannel('parlour.tables');
const announcer = changes();

let hasAskedToPersist = false;

/** @type {<T>(query: (store: (name: string) => IDBObjectStore) => Promise<T>) => Promise<T | undefined>} */
const read = (query) => transact('readonly', query).catch(() => void warn(NOT_SAVING));

/** @type {(name: 'results' | 'puzzles') => Promise<Row[]>} */
async function allOf(name) {
  /** @type {Row[]} */
  const stored = (await read((store) => resultOf(store(name).getAll()))) ?? [];
  return [...stored.filter(({ id }) => !unsaved[name].has(id)), ...unsaved[name].values()];
}

/** @type {(running: number, limit: number) => Promise<TableRow[]>} */
async function tables(running, limit) {
  const latest = await read(async (store) => {
    /** @type {TableRow[]} */
    const rows = [];
    const request = store('tables')
      .index('latest')
      .openCursor(IDBKeyRange.bound([running], [running, Infinity]), 'prev');
    for (let cursor; rows.length < limit && (cursor = await resultOf(request)); cursor.continue())
      rows.push(cursor.value);
    return rows;
  });
  const held = [...unsaved.tables.values()].filter(({ row, erased }) => row.running === running && !erased);
  return [...held.map(({ row }) => row), ...(latest ?? []).filter(({ id }) => !unsaved.tables.has(id))].sort(
    (a, b) => b.updated_ms - a.updated_ms,
  );
}

/** @type {(id: string) => Promise<TableRow | undefined>} */
async function table(id) {
  const held = unsaved.tables.get(id);
  if (held) return held.erased ? undefined : held.row;
  return read((store) => resultOf(store('tables').get(id)));
}

/** Writes whatever results and puzzles are held, and then `more`. @type {<T>(more: (store: (name: string) => IDBObjectStore) => Promise<T>) => Promise<T>} */
async function write(more) {
  const names = /** @type {const} */ (['results', 'puzzles']);
  const held = names.flatMap((name) => [...unsaved[name].values()].map((row) => ({ name, row })));
  const answer = await transact('readwrite', (store) => {
    for (const { name, row } of held) store(name).put(row);
    return more(store);
  });
  for (const { name, row } of held) if (unsaved[name].get(row.id) === row) unsaved[name].delete(row.id);
  if (!hasAskedToPersist) void navigator.storage?.persist?.();
  hasAskedToPersist = true;
  return answer;
}

/**
 * Stores or erases a table, with its result if that is its first. It says no if somebody else has stored it since.
 * @type {(row: TableRow, result: object | null, erased: boolean) => Promise<boolean>}
 */
async function save(row, result, erased) {
  const { id } = row;
  const held = unsaved.tables.get(id);
  if (held && held.row.saves !== row.saves - 1) return false;
  const base = held?.base ?? row.saves - 1;
  try {
    const isSaved = await write(async (store) => {
      /** @type {TableRow | undefined} */
      const stored = await resultOf(store('tables').get(id));
      if ((stored?.saves ?? 0) !== base) return false;
      if (erased) store('tables').delete(id);
      else store('tables').put(row);
      if (result && !(await resultOf(store('results').count(id)))) store('results').put({ id, ...result });
      return true;
    });
    unsaved.tables.delete(id);
    if (!unsaved.tables.size) withdraw(NOT_SAVING);
    if (!isSaved) return false;
  } catch {
    warn(NOT_SAVING);
    unsaved.tables.set(id, { row, base, erased });
    if (result && !(await allOf('results')).some((kept) => kept.id === id))
      unsaved.results.set(id, { id, ...result });
  }
  announcer.postMessage(id);
  return true;
}

/** @type {(results: object[], tried: [id: string, result: string][]) => Promise<void>} */
async function add(results, tried) {
  for (const result of results) {
    const id = JSON.stringify(result);
    unsaved.results.set(id, { id, ...result });
  }
  for (const [id, result] of tried) unsaved.puzzles.set(id, /** @type {PuzzleRow} */ ({ id, result }));
  await write(async () => {}).catch(() => warn(NOT_SAVING));
}

async function puzzles() {
  const rows = /** @type {PuzzleRow[]} */ (await allOf('puzzles'));
  return Object.fromEntries(rows.map(({ id, result }) => [id, result]));
}

export const isEmpty = async () =>
  !unsaved.tables.size && !(await read((store) => resultOf(store('tables').count())));

export const shelf = { table, tables, save, add, puzzles, results: () => allOf('results') };
