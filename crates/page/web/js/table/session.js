// All that the page knows about one table, and the commands that it can give.

import { announce } from '../announce.js';
import { redraw } from '../lib/dom.js';
import { randomHex } from '../lib/random.js';
import { playSound } from '../sound.js';
import { Task, reasonOf } from '../ui/task.js';
import { setUnsent, unsentAt } from '../unsent.js';
import { Connection } from './connection.js';

/** @import { Command, Outgoing } from '../types.js' */
/** @import { Order } from '../unsent.js' */

/** @typedef {import('../types.js').TableEvent} Played */
/** @typedef {import('../types.js').TableState} State */

/** An answer that comes sooner than this feels instant, and a word about sending would only flicker. */
const INSTANT_MS = 100;

/** Whether the second is only a double tap: the same command, or another move in the same position. @type {(first: Order, second: Command) => boolean} */
const repeats = (first, second) =>
  'seq' in first && 'seq' in second
    ? first.seq === second.seq
    : JSON.stringify(first) === JSON.stringify({ ...second, id: first.id });

export class Session {
  state = /** @type {State} */ ({});
  /** When the state arrived, for its clocks. */
  receivedAt = 0;
  /** @type {Played[]} */
  events = [];
  presence = { connected: /** @type {number[]} */ ([]), watchers: 0 };
  /** Its `problem` is why the last move was refused. It goes with the position. */
  command = new Task();
  /** Something that the player must not miss. @type {{words: string, holds: () => boolean} | undefined} */
  news;
  /** Each is told of every new state, and given the one before. @type {((before: State) => void)[]} */
  listeners = [];
  /** @type {WeakSet<Order>} */
  #slow = new WeakSet();
  #id;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    this.#id = id;
    this.signal = signal;
    /** Settles with the first state. */
    this.ready = new Promise((resolve, reject) => {
      this.listeners.push(resolve);
      this.fail = reject;
    });
    const listener = { receive: this.#receive.bind(this), changed: this.#connectionChanged.bind(this) };
    this.connection = new Connection(id, listener, signal);
    const unsent = unsentAt(id);
    if (unsent) void this.#deliver(unsent);
  }

  get names() {
    return this.state.seats.map(
      (seat, index) => (seat.kind === 'open' && !seat.challenged ? '' : seat.name) || `Seat ${index + 1}`,
    );
  }

  /** Whether no other person has a seat, or is to have one. */
  get alone() {
    return this.state.you.alone;
  }

  /** What may be played at this screen now. */
  get legal() {
    return this.state.status === 'playing' ? this.state.view.legal : [];
  }

  /** The command that is noticeably on its way. */
  get sending() {
    return [...this.connection.unanswered.keys()].find((order) => this.#slow.has(order));
  }

  /** That command's move, which the board shows until the server has it. */
  get unsentMove() {
    const { sending } = this;
    return sending?.type === 'act' && sending.place === this.events.length ? sending.action : undefined;
  }

  /** What is left now of a time that the state gave. @type {(ms: number) => number} */
  leftOf = (ms) => Math.max(0, ms - (performance.now() - this.receivedAt));

  /** It stays until the player dismisses it or acts, or until it no longer `holds`. @type {(words: string, holds?: () => boolean) => void} */
  setNews(words, holds = () => true) {
    this.news = { words, holds };
  }

  /** Whether it was carried out. @type {(command: Command) => Promise<boolean>} */
  async send(command) {
    if ([...this.connection.unanswered.keys()].some((order) => repeats(order, command))) return false;
    this.news = this.command.problem = undefined;
    const place = command.type === 'act' ? this.events.length : undefined;
    return this.#deliver({ ...command, id: randomHex(12), place });
  }

  /** @type {(action: string) => Promise<boolean>} */
  play = (action) => this.send({ type: 'act', seq: this.state.seq, action });

  /** The game then counts as helped. @type {(action: string) => Promise<boolean>} */
  playAtRandom = (action) => this.send({ type: 'act', seq: this.state.seq, action, random: true });

  takeBack = () => this.send({ type: 'takeback', seq: this.state.seq });

  /** @type {(order: Order) => Promise<boolean>} */
  async #deliver(order) {
    const isMove = order.type === 'act';
    if (isMove) setUnsent(this.#id, order);
    const timer = setTimeout(() => this.#slow.add(order) && redraw(), INSTANT_MS);
    const answer = await this.connection.send(order);
    const refusal = this.#wasPlayed(order) ? undefined : answer;
    clearTimeout(timer);
    // A player who has gone elsewhere, or never got through, hears of it when they next open the table.
    const isUnheard = refusal && (this.signal.aborted || !this.state.id);
    if (!isUnheard && unsentAt(this.#id)?.id === order.id) setUnsent(this.#id, undefined);
    if (!refusal || isUnheard) return !refusal;
    if ('seq' in order && order.seq === this.state.seq) this.command.problem = reasonOf(refusal);
    else
      this.setNews(
        `${isMove && !this.connection.failure ? 'Your move was not played. ' : ''}${reasonOf(refusal)}`,
      );
    playSound('refuse');
    redraw();
    return false;
  }

  /** A move may have been made meanwhile on another device, or so long ago that the server has forgotten its id. @type {(order: Order) => boolean} */
  #wasPlayed = (order) =>
    order.type === 'act' && this.state.view?.history[order.place ?? -1] === order.action;

  #connectionChanged() {
    const { online, failure } = this.connection;
    if (failure) this.fail?.(new Error(failure));
    else if (this.state.id && !this.signal.aborted) announce(online ? 'Connected again.' : 'Offline.');
    redraw();
  }

  /** @type {(message: Outgoing) => void} */
  #receive(message) {
    if (message.type === 'presence') this.presence = message;
    if (message.type === 'trouble') this.command.problem = reasonOf(message.error);
    if (message.type !== 'state') return;
    const before = this.state;
    this.state = message;
    this.receivedAt = performance.now();
    this.events = [...this.events.slice(0, message.events_from), ...message.events];
    if (message.seq !== before.seq) this.command.problem = undefined;
    if (!this.news?.holds()) this.news = undefined;
    for (const listener of this.listeners) listener(before);
  }
}
