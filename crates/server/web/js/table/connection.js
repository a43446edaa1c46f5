// A table's socket. It comes back after any break, and repeats the commands that were not answered.

import { redraw } from '../lib/dom.js';
import { randomHex } from '../lib/random.js';
import { key, openSocket } from '../transport.js';

const FINAL_ERRORS = ['not_found', 'key', 'invalid'];
const RETRY_MS = { first: 250, longest: 4000 };
const PING_MS = 15_000;
/** A sleeping phone's socket can look open and be dead, so silence for this long counts as a break. */
const PATIENCE_MS = 5000;
/** Tries for a first state, after which the player is told that there is none. */
const FIRST_TRIES = 5;
const UNREACHABLE = 'The table cannot be reached. Check your connection, and reload the page.';

export class Connection {
  online = false;
  /** Why it has stopped trying, if it has. @type {string | undefined} */
  failure;
  #triesLeft = FIRST_TRIES;
  #lastError = UNREACHABLE;
  /** @type {import('../transport.js').Socket | undefined} */
  #socket;
  /** @type {Map<string, {text: string, resolve: (value?: unknown) => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  #retryMs = RETRY_MS.first;
  #timer = 0;
  #table;
  #receive;

  /**
   * @param {string} table
   * @param {(message: any) => void} receive Gets states, presence and errors, and `failure` at the last.
   * @param {AbortSignal} signal
   */
  constructor(table, receive, signal) {
    this.#table = table;
    this.#receive = receive;
    const wake = () => this.#socket && (this.online ? this.#ping() : this.#connect());
    addEventListener('online', wake, { signal });
    document.addEventListener('visibilitychange', wake, { signal });
    signal.addEventListener('abort', () => this.#hangUp());
    if (!signal.aborted) this.#connect();
  }

  /** Settles when the server has stored the command, or refused it. @type {(command: object) => Promise<unknown>} */
  send(command) {
    const id = randomHex(12);
    const text = JSON.stringify({ ...command, id });
    if (this.online) this.#socket?.send(text);
    return new Promise((resolve, reject) => this.#unanswered.set(id, { text, resolve, reject }));
  }

  #connect() {
    if (this.#triesLeft-- <= 0) return this.#giveUp();
    this.#hangUp();
    const socket = (this.#socket = openSocket(this.#table));
    socket.onopen = async () => {
      socket.send(JSON.stringify({ type: 'hello', key: await key() }));
      for (const { text } of this.#unanswered.values()) socket.send(text);
      this.online = true;
    };
    socket.onmessage = ({ data }) => this.#onMessage(JSON.parse(data));
    socket.onclose = () => {
      this.online = false;
      this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.#connect());
      this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
      redraw();
    };
    this.#after(3 * PATIENCE_MS, () => this.#connect());
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.online = false;
    redraw();
  }

  #giveUp() {
    this.#hangUp();
    this.failure = this.#lastError;
    this.#receive({ type: 'failure', error: this.failure });
  }

  #ping() {
    this.#socket?.send(JSON.stringify({ type: 'ping' }));
    this.#after(PATIENCE_MS, () => this.#connect());
  }

  /** @type {(delay: number, action: () => void) => void} */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  /** @type {(message: any) => void} */
  #onMessage(message) {
    this.#after(PING_MS, () => this.#ping());
    const command = message.type !== 'state' && this.#unanswered.get(message.id);
    if (command) {
      this.#unanswered.delete(message.id);
      if (message.type === 'ack') command.resolve();
      else command.reject(new Error(message.error));
    } else {
      if (message.type === 'state') [this.#retryMs, this.#triesLeft] = [RETRY_MS.first, Infinity];
      if (message.type === 'error') this.#lastError = message.error;
      this.#receive(message);
      if (message.type === 'error' && FINAL_ERRORS.includes(message.code)) this.#giveUp();
    }
    redraw();
  }
}
