// Lists of the player's games: how each stands, and the way to be rid of it.

import { remove } from '../api.js';
import { hrefOf } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { keepsOthersWaiting, myGames, refreshGames, waitingForMe } from '../my-games.js';
import { MINUTE, dated, roughly } from '../time.js';
import { unsentAt } from '../unsent.js';
import { iconButton, problem } from './controls.js';
import { cover } from './covers.js';
import { confirmAndWait } from './dialog.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Listing } from '../api.js' */
/** @import { TableEntry } from '../types.js' */

/** @typedef {[text: string, tone: string]} Badge */

const QUESTIONS = { waiting: 'Challenge', playing: 'Takeback?', over: 'Rematch?' };

/** Whether a computer plays the player's seat only until they come back. @type {(table: TableEntry) => boolean} */
const isKept = ({ status, left, players }) =>
  status === 'playing' && left.some((seat) => players[seat - 1].left === 'absence');

/** The player's games, each in one group, in the order in which they are shown. */
export function groupedGames() {
  const rest = myGames.tables.filter((table) => !keepsOthersWaiting(table) && !isKept(table));
  return {
    pressing: [
      ...waitingForMe(),
      ...myGames.tables.filter((table) => isKept(table) && !keepsOthersWaiting(table)),
    ],
    /** With nobody waiting but a computer, or somebody at this screen. */
    atLeisure: rest.filter(({ your_turn }) => your_turn),
    running: rest.filter(({ status, your_turn }) => status === 'playing' && !your_turn),
    invitations: rest.filter(({ status }) => status === 'waiting'),
    finished: rest.filter(({ status }) => status === 'over'),
    /** Those of them that ended while the player was away. */
    unseen: rest.filter(({ unseen }) => unseen),
  };
}

/** Whoever left has lost, however well the computer played on. @type {(table: TableEntry) => Badge} */
function outcome({ called_off, winners, yours, left, players }) {
  if (called_off || !winners) return ['Called off', 'quiet'];
  if (left.length && !yours.length) return ['Lost', 'loss'];
  if (!winners.length) return ['Draw', 'draw'];
  if (yours.length === 1) return winners.includes(yours[0]) ? ['Won', 'win'] : ['Lost', 'loss'];
  const names = winners
    .map((seat) => players[seat - 1])
    .flatMap((player) => (player.left ? [] : player.name));
  return [names.length > 1 ? 'Shared win' : `${names[0] ?? 'Computer'} won`, 'draw'];
}

/** @type {(table: TableEntry) => Badge} */
function badgeOf(table) {
  const { id, status, asked, your_turn, with_others, yours, left, awaited, players } = table;
  if (asked && table.unseen) return [`${outcome(table)[0]}. Rematch?`, 'pressing'];
  if (asked) return [QUESTIONS[status], 'pressing'];
  if (status === 'over') return outcome(table);
  if (status === 'waiting') return [table.challenged.length ? 'Challenge sent' : 'Invitation open', 'quiet'];
  if (your_turn && unsentAt(id)) return ['Move not sent', 'loss'];
  if (isKept(table)) return ['Come back', 'pressing'];
  if (left.length && !yours.length) return ['You left', 'quiet'];
  const theirs = `${players[awaited[0] - 1].name}’s turn`;
  if (!your_turn) return [theirs, 'quiet'];
  return [yours.length > 1 ? theirs : 'Your turn', with_others ? 'pressing' : 'open'];
}

/** @type {(table: TableEntry) => string} */
function when({ status, deadline_ms, updated_ms, helped, uncounted }) {
  if (status === 'over' && uncounted) return `${dated(updated_ms)} · not in your record`;
  if (status === 'over') return dated(updated_ms) + (helped ? ' · with help' : '');
  if (deadline_ms) return `${roughly(deadline_ms - Date.now())} left`;
  return Date.now() - updated_ms < MINUTE ? 'just now' : `${roughly(Date.now() - updated_ms)} ago`;
}

/** A game with another person in it is first ended at its table. @type {(table: TableEntry, label: string) => Child} */
function deleteButton({ id, status, yours, players, awaited, asked, with_others }, label) {
  const isOpen = (/** @type {number} */ seat) => status === 'waiting' && awaited.includes(seat);
  const hasGuest =
    with_others &&
    players.some(({ opponent }, index) => !opponent && !yours.includes(index + 1) && !isOpen(index + 1));
  if (status !== 'over' && (asked || (hasGuest && yours.length))) return h('span', { class: 'spacer' });
  const question =
    status === 'waiting' && !hasGuest
      ? {
          title: 'Cancel this invitation?',
          words: 'Its link will stop working.',
          no: 'Keep it',
          yes: 'Cancel the invitation',
        }
      : {
          title: 'Delete this game?',
          words: `${label}. ${with_others ? 'The other players keep it in their lists.' : 'It cannot be brought back.'}`,
          no: 'Keep it',
          yes: 'Delete',
        };
  const ask = () =>
    confirmAndWait({ ...question, icon: 'bin' }, () => remove(`tables/${id}`).then(refreshGames));
  return iconButton('bin', `${question.yes}: ${label}`, ask, { title: question.yes });
}

/** @type {(table: TableEntry, listings: Listing[]) => Child} */
function row(table, listings) {
  const { id, game, status, awaited, challenged } = table;
  const nameless = status === 'waiting' ? awaited.filter((seat) => !challenged.includes(seat)) : [];
  const title = listings.find(({ name }) => name === game)?.title ?? game;
  const [text, tone] = badgeOf(table);
  const players = table.players
    .map(({ name }, index) => (nameless.includes(index + 1) ? '' : name) || 'an open seat')
    .join(' v ');
  const link = h(
    'a',
    { href: hrefOf(`t/${id}`) },
    cover(game),
    h('span', { class: 'about' }, h('b', {}, players), h('small', {}, `${title} · ${when(table)}`)),
    h('span', { class: `badge ${tone}` }, text),
  );
  return h('li', { key: id }, link, deleteButton(table, `${title}, ${players}`));
}

/** Nothing, if there are no such games. @type {(heading: string, tables: TableEntry[], listings: Listing[]) => Child} */
export const gameList = (heading, tables, listings) =>
  tables.length > 0 &&
  h(
    'section',
    { class: 'listed', 'aria-label': heading },
    h('h2', {}, heading),
    h(
      'ul',
      { class: 'game-list card' },
      tables.map((table) => row(table, listings)),
    ),
  );

/** @type {() => Child} */
export const staleListWarning = () =>
  problem(
    myGames.problem && myGames.tables.length ? `${myGames.problem} Your list may be out of date.` : undefined,
  );
