// Games and progress, as the workers ask for them: what the database has, and over it what is still unsaved.

import { resultOf, transact } from './database.js';
import { announcer, catchUp, haveOneOutcome, inTurn, putTable, read, unsaved } from './unsaved.js';

/** @import { Result, Row, TableRow } from './unsaved.js' */
/** @typedef {Row & {played_ms: number, updated_ms: number}} Page */

/** @type {(name: 'results' | 'puzzles' | 'notebook') => Promise<Row[]>} */
async function allOf(name) {
  /** @type {Row[]} */
  const stored = (await read((store) => resultOf(store(name).getAll()))) ?? [];
  return [...stored.filter(({ id }) => !unsaved[name].has(id)), ...unsaved[name].values()];
}

const unsavedRows = () => [...unsaved.tables.values()].flatMap(({ row, erased }) => (erased ? [] : row));

/** The latest first. @type {(stored: TableRow[] | undefined, isWanted: (row: TableRow) => boolean, limit: number) => TableRow[]} */
const withUnsaved = (stored, isWanted, limit) =>
  [...unsavedRows().filter(isWanted), ...(stored ?? []).filter(({ id }) => !unsaved.tables.has(id))]
    .sort((a, b) => b.updated_ms - a.updated_ms)
    .slice(0, limit);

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
  return withUnsaved(latest, (row) => row.running === running, limit);
}

/** @type {(recordId: string, limit: number) => Promise<TableRow[]>} */
async function twins(recordId, limit) {
  const stored = await read((store) => resultOf(store('tables').index('twins').getAll(recordId)));
  return withUnsaved(stored, (row) => row.terms.record_id === recordId, limit);
}

/** Running ones first, and then the latest. A row that is too damaged for the index comes last. */
async function tableIds() {
  const stored = await read(async (store) => [
    ...(await resultOf(store('tables').index('latest').getAllKeys())).reverse(),
    ...(await resultOf(store('tables').getAllKeys())),
  ]);
  return [...new Set([...unsaved.tables.keys(), ...(stored ?? [])])];
}

/** @type {(id: string) => Promise<TableRow | undefined>} */
async function table(id) {
  const held = unsaved.tables.get(id);
  if (held) return held.erased ? undefined : held.row;
  return read((store) => resultOf(store('tables').get(id)));
}

let hasAskedToPersist = false;

/**
 * Stores or erases a table, with its result. It says no if somebody else has stored it since.
 * @type {(row: TableRow, result: Result | null, erased: boolean) => Promise<boolean>}
 */
const save = (row, result, erased) =>
  inTurn(async () => {
    const held = unsaved.tables.get(row.id);
    if (held && held.row.saves !== row.saves - 1) return false;
    const change = { row, result, erased, base: held?.base ?? row.saves - 1 };
    const isSaved = held
      ? undefined
      : await transact('readwrite', (store) => putTable(store, change)).catch(() => {});
    if (isSaved === undefined) unsaved.tables.set(row.id, change);
    await catchUp();
    if (!hasAskedToPersist) void navigator.storage?.persist?.();
    hasAskedToPersist = true;
    announcer.postMessage(row.id);
    return isSaved ?? true;
  });

/** A result follows its game, and outlives it. @type {() => Promise<(Row & Result)[]>} */
async function results() {
  const held = [...unsaved.tables.values()].filter(({ row, result }) => result || row.running);
  const stored = /** @type {(Row & Result)[]} */ (await allOf('results'));
  return [
    ...stored.filter(({ id }) => !held.some(({ row }) => row.id === id)),
    ...held.flatMap(({ row, result }) => (result ? { id: row.id, ...result } : [])),
  ];
}

/** @type {(id: string) => Promise<Result | null | undefined>} */
const resultAt = async (id) =>
  unsaved.tables.has(id)
    ? unsaved.tables.get(id)?.result
    : read((store) => resultOf(store('results').get(id)));

/** Counts those that were new. @type {(more: Result[]) => Promise<number>} */
const addResults = (more) =>
  inTurn(async () => {
    /** @type {Map<number, Result[]>} */
    const known = new Map();
    for (const kept of await results())
      known.set(kept.finished_ms, [kept, ...(known.get(kept.finished_ms) ?? [])]);
    const news = more.filter(
      (result) => !known.get(result.finished_ms)?.some((kept) => haveOneOutcome(kept, result)),
    );
    for (const result of news) {
      const id = JSON.stringify(result);
      unsaved.results.set(id, { id, ...result });
    }
    await catchUp();
    return news.length;
  });

async function puzzles() {
  const rows = /** @type {(Row & {result: string})[]} */ (await allOf('puzzles'));
  return Object.fromEntries(rows.map(({ id, result }) => [id, result]));
}

/** @type {(tried: [id: string, result: string][]) => Promise<void>} */
const writePuzzles = (tried) =>
  inTurn(() => {
    for (const [id, result] of tried) unsaved.puzzles.set(id, /** @type {Row} */ ({ id, result }));
    return catchUp();
  });

/** The latest game first. */
const notebook = async () =>
  /** @type {Page[]} */ (await allOf('notebook')).sort((a, b) => b.played_ms - a.played_ms);

/** Of two pages with one id the later holds, and `most` are kept. @type {(pages: Page[], most: number) => Promise<void>} */
const writeNotebook = (pages, most) =>
  inTurn(async () => {
    const kept = new Map((await notebook()).map((page) => [page.id, page.updated_ms]));
    for (const page of pages)
      if (page.updated_ms >= (kept.get(page.id) ?? 0)) unsaved.notebook.set(page.id, page);
    const oldest = (await notebook()).slice(most);
    for (const { id } of oldest) unsaved.notebook.delete(id);
    await transact('readwrite', async (store) =>
      oldest.forEach(({ id }) => store('notebook').delete(id)),
    ).catch(() => {});
    await catchUp();
  });

export const isEmpty = async () =>
  !unsaved.tables.size && !(await read((store) => resultOf(store('tables').count())));

export const storage = {
  table,
  tables,
  twins,
  tableIds,
  save,
  resultAt,
  results,
  addResults,
  puzzles,
  writePuzzles,
  notebook,
  writeNotebook,
};
