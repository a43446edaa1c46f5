// A table's socket. It notices any break within seconds, comes back, and repeats the commands that were not answered.

import { redraw } from '../lib/dom.js';
import { hasServer, key, openSocket } from '../transport.js';

/** @import { Code, Incoming, Outgoing } from '../types.js' */
/** @import { Order } from '../unsent.js' */

/** @type {Code[]} */
const FINAL_ERRORS = ['not_found', 'key', 'invalid'];
const RETRY_MS = { first: 250, longest: 4000 };
/** Time is counted in beats, so that a page which was busy or asleep does not blame the network. */
const BEAT_MS = 500;
const BEATS = { betweenPings: { visible: 2, hidden: 30 }, untilOffline: 3, untilGivenUp: 10, toConnect: 30 };
/** Tries for a first state, after which the player is told that there is none. */
const FIRST_TRIES = 5;
const UNREACHABLE = 'The table cannot be reached. Check your connection, and reload the page.';
const GONE = 'There is no such table. Its game may have been deleted, or its invitation cancelled.';

export class Connection {
  /** Whether the server is answering. */
  online = false;
  /** Why it has stopped trying, if it has. @type {string | undefined} */
  failure;
  /** Each command on its way, with what to call when it is answered. @type {Map<Order, (refusal?: string) => void>} */
  unanswered = new Map();
  #triesLeft = FIRST_TRIES;
  #lastError = UNREACHABLE;
  /** @type {import('../transport.js').Socket | undefined} */
  #socket;
  #isGreeted = false;
  #hasAnswered = false;
  #beats = 0;
  /** The beat since which an answer is awaited. @type {number | undefined} */
  #askedAt;
  #retryMs = RETRY_MS.first;
  #retry = 0;
  #closing = new AbortController();
  #table;
  #listener;
  #visit;

  /**
   * @param {string} table
   * @param {{receive: (message: Outgoing) => void, changed: () => void}} listener `changed` follows `online` and `failure`.
   * @param {AbortSignal} visit When it ends, the socket stays only to deliver what is unanswered.
   */
  constructor(table, listener, visit) {
    this.#table = table;
    this.#listener = listener;
    this.#visit = visit;
    if (visit.aborted) return;
    const { signal } = this.#closing;
    const wake = () => (this.online ? this.#ping() : this.#connect());
    if (hasServer) {
      const beating = setInterval(() => this.#beat(), BEAT_MS);
      signal.addEventListener('abort', () => clearInterval(beating));
      addEventListener('online', wake, { signal });
      document.addEventListener('visibilitychange', wake, { signal });
      addEventListener(
        'beforeunload',
        (leaving) => !this.online && this.unanswered.size && leaving.preventDefault(),
        { signal },
      );
    }
    visit.addEventListener('abort', () => this.#closeIfDone());
    this.#connect();
  }

  /** Settles when the server has stored the command, or with why it has not. @type {(order: Order) => Promise<string | undefined>} */
  async send(order) {
    if (this.failure) return this.failure;
    this.#say(order);
    return new Promise((settle) => this.unanswered.set(order, settle));
  }

  /** @type {(message: Incoming | Order) => void} */
  #say(message) {
    if (this.#isGreeted) this.#socket?.send(JSON.stringify(message));
  }

  #connect() {
    if (this.#triesLeft-- <= 0) return this.#giveUp();
    this.#hangUp();
    this.#askedAt = this.#beats;
    const socket = (this.#socket = openSocket(this.#table));
    socket.onopen = async () => {
      const secret = await key().catch(() => socket.close());
      if (!secret || socket !== this.#socket) return;
      this.#isGreeted = true;
      this.#say({ type: 'hello', key: secret, curtain: true });
      if (hasServer && document.hidden) this.#ping();
      for (const order of this.unanswered.keys()) this.#say(order);
    };
    socket.onmessage = ({ data }) => this.#onMessage(JSON.parse(data));
    socket.onclose = () => {
      this.#hangUp();
      this.#retry = setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random() / 2));
      this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
    };
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = this.#askedAt = undefined;
    this.#isGreeted = this.#hasAnswered = false;
    this.#setOnline(false);
  }

  #close() {
    this.#closing.abort();
    this.#hangUp();
  }

  #closeIfDone() {
    if (this.#visit.aborted && !this.unanswered.size) this.#close();
  }

  #giveUp() {
    this.failure = this.#lastError;
    this.#close();
    for (const settle of this.unanswered.values()) settle(this.failure);
    this.unanswered.clear();
    this.#listener.changed();
  }

  /** @type {(online: boolean) => void} */
  #setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    this.#listener.changed();
  }

  /** A socket that is cut off looks open, so only silence shows the break. */
  #beat() {
    const silence = ++this.#beats - (this.#askedAt ?? Infinity);
    if (silence >= (this.#hasAnswered ? BEATS.untilGivenUp : BEATS.toConnect)) return this.#connect();
    if (silence >= BEATS.untilOffline) this.#setOnline(false);
    if (this.#beats % BEATS.betweenPings[document.visibilityState] === 0) this.#ping();
  }

  /** A visible page promises its next ping, so that the others see a break too. A hidden one's timers are slowed. */
  #ping() {
    if (!this.#isGreeted) return;
    const { hidden } = document;
    this.#say({ type: 'ping', hidden, next_ms: hidden ? undefined : BEATS.betweenPings.visible * BEAT_MS });
    this.#askedAt ??= this.#beats;
  }

  /** @type {(message: Outgoing) => void} */
  #onMessage(message) {
    this.#askedAt = undefined;
    this.#hasAnswered = true;
    if (message.type === 'error') {
      this.#lastError = message.code === 'not_found' ? GONE : message.error;
      if (FINAL_ERRORS.includes(message.code)) this.#giveUp();
      return;
    }
    this.#setOnline(true);
    if (message.type === 'pong') return;
    if (message.type === 'state') [this.#retryMs, this.#triesLeft] = [RETRY_MS.first, Infinity];
    if (message.type === 'ack' || message.type === 'refused') {
      for (const [order, settle] of this.unanswered) {
        if (order.id !== message.id) continue;
        this.unanswered.delete(order);
        settle(message.type === 'refused' ? message.error : undefined);
      }
      this.#closeIfDone();
    } else if (!this.#visit.aborted) this.#listener.receive(message);
    redraw();
  }
}
