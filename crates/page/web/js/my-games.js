// The player's games, kept current for as long as the page is open.

import { get } from './api.js';
import { redraw } from './lib/dom.js';
import { hasServer, tableChanges } from './transport.js';
import { reasonOf } from './ui/task.js';

/** @import { TableEntry, TableList } from './types.js' */

const POLL_MS = { visible: 4000, hidden: 15_000 };
/** How long a screen waits for news before it makes do with the list that it has. */
const FRESH_MS = 1500;
const PATIENCE_MS = 10_000;
/** Changes in another tab that come this close together are followed as one. */
const BURST_MS = 300;

export const myGames = {
  /** The latest first. @type {TableEntry[]} */
  tables: [],
  isLoaded: false,
  /** Whether there are older games than these. */
  hasMore: false,
  /** Why the list may be out of date. @type {string | undefined} */
  problem: undefined,
  /** Each is told of every list but the first, and given the one before. @type {((before: TableEntry[]) => void)[]} */
  listeners: [],
};

/** How many games to ask for, if more than usual. */
let limit = 0;
let asked = 0;
let answered = 0;

export async function refreshGames() {
  const turn = ++asked;
  const { tables: before, isLoaded } = myGames;
  try {
    /** @type {TableList} */
    const list = await get(
      limit ? `tables?limit=${limit}` : 'tables',
      isLoaded ? AbortSignal.timeout(PATIENCE_MS) : undefined,
    );
    if (turn < answered) return;
    answered = turn;
    Object.assign(myGames, {
      tables: list.tables,
      hasMore: Boolean(list.more),
      isLoaded: true,
      problem: undefined,
    });
    if (isLoaded) for (const listener of myGames.listeners) listener(before);
  } catch (error) {
    if (turn > answered) myGames.problem = reasonOf(error);
  }
  redraw();
}

export function showOlderGames() {
  limit = 2 * myGames.tables.length;
  return refreshGames();
}

/** Follows the site's other tabs until `signal`. @type {(signal: AbortSignal) => void} */
function followTabs(signal) {
  const changes = tableChanges();
  let pause = 0;
  const refresh = () => {
    pause = 0;
    void refreshGames();
  };
  if (changes) changes.onmessage = () => (pause ||= setTimeout(refresh, BURST_MS));
  signal.addEventListener('abort', () => changes?.close());
}

/** For a screen that shows the list until `signal`. It fails only if there has never been one. @type {(signal: AbortSignal) => Promise<void>} */
export async function loadGames(signal) {
  followTabs(signal);
  signal.addEventListener('abort', () => (limit = 0));
  const impatience = myGames.isLoaded ? [new Promise((resolve) => setTimeout(resolve, FRESH_MS))] : [];
  await Promise.race([refreshGames(), ...impatience]);
  if (!myGames.isLoaded) throw new Error(myGames.problem);
}

/** Without a server nobody else can move, so there is nothing to watch for. */
export async function watchGames() {
  if (!hasServer) return;
  document.addEventListener('visibilitychange', () => document.hidden || refreshGames());
  addEventListener('online', refreshGames);
  if (!myGames.isLoaded) await refreshGames();
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS[document.visibilityState]));
    await refreshGames();
  }
}

/** Whether another person waits for the player. A computer does not mind waiting. @type {(table: TableEntry) => boolean} */
export const keepsOthersWaiting = ({ your_turn, with_others, asked: isAsked }) =>
  (your_turn && with_others) || isAsked;

/** The games in which somebody waits for the player: the nearest deadline first, then the longest wait. */
export const waitingForMe = () =>
  myGames.tables
    .filter(keepsOthersWaiting)
    .sort((a, b) => (a.deadline_ms ?? Infinity) - (b.deadline_ms ?? Infinity) || a.updated_ms - b.updated_ms);

/** The other players' names. @type {(table: TableEntry) => string[]} */
export const rivalsAt = ({ players, yours, challenged }) =>
  players.filter((_, index) => ![...yours, ...challenged].includes(index + 1)).map(({ name }) => name);
