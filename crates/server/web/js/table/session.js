// All that the page knows about one table, and the commands that it can give.

import { playSound } from '../sound.js';
import { Task } from '../ui/task.js';
import { Connection } from './connection.js';

/** @typedef {{text: string, owner: number | null, chance: boolean, scores?: number[]}} Played */

/**
 * @typedef {object} State See "State" in docs/protocol.md.
 * @property {number} seq
 * @property {string} id
 * @property {string} link
 * @property {string} game
 * @property {import('../api.js').Options} options
 * @property {'waiting' | 'playing' | 'over'} status
 * @property {{takebacks: boolean, hints: boolean, clock: object | null, pace_ms: number}} settings
 * @property {boolean} paused
 * @property {{kind: 'person' | 'computer' | 'open', name?: string, opponent?: string}[]} seats
 * @property {{seats: number[], host: boolean, takeback: 'turn' | 'now' | 'ask' | null}} you
 * @property {import('../games/view.js').View} view
 * @property {number} events_from
 * @property {Played[]} events
 * @property {{left_ms: (number | null)[], running: number | null} | null} clocks
 * @property {{seat: number, ply: number, waiting: number[]} | null} offer
 * @property {string | null} rematch
 * @property {string | null} remark
 */

export class Session {
  state = /** @type {State} */ ({});
  /** When the state arrived, for its clocks. */
  receivedAt = 0;
  /** @type {Played[]} */
  events = [];
  presence = { connected: /** @type {number[]} */ ([]), watchers: 0 };
  /** The command on its way, or why it was refused. One at a time for each state, so a double tap acts once. */
  command = new Task();
  /** Each is told of every new state, and given the one before. @type {((before: State) => void)[]} */
  listeners = [];

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    this.signal = signal;
    /** Settles with the first state. */
    this.ready = new Promise((resolve, reject) => {
      this.listeners.push(resolve);
      this.fail = reject;
    });
    this.connection = new Connection(id, (message) => this.#receive(message), signal);
  }

  get names() {
    return this.state.seats.map(({ name }, index) => name || `Seat ${index + 1}`);
  }

  /** Whether no other person has a seat, or is to have one. */
  get alone() {
    const { seats, you } = this.state;
    const mine = seats.every(({ kind }, index) => kind === 'computer' || you.seats.includes(index + 1));
    return mine && (you.host || you.seats.length > 0);
  }

  /** What may be played at this screen now. */
  get legal() {
    return this.state.status === 'playing' ? this.state.view.legal : [];
  }

  /** @type {(type: string, fields?: object) => Promise<void>} */
  async send(type, fields) {
    const { command } = this;
    await command.run(() => this.connection.send({ type, ...fields }));
    if (!command.problem) return;
    // A newer state may have come first, and brought another task.
    this.command.problem = command.problem;
    playSound('refuse');
  }

  /** @type {(action: string) => Promise<void>} */
  play = (action) => this.send('act', { seq: this.state.seq, action });

  takeBack = () => this.send('takeback', { seq: this.state.seq });

  /** @type {(message: any) => void} */
  #receive(message) {
    if (message.type === 'presence') this.presence = message;
    if (message.type === 'error' || message.type === 'trouble') this.command.problem = message.error;
    if (message.type === 'failure') this.fail?.(new Error(message.error));
    if (message.type !== 'state') return;
    const before = this.state;
    this.state = message;
    this.receivedAt = performance.now();
    this.events = [...this.events.slice(0, message.events_from), ...message.events];
    if (message.seq !== before.seq) this.command = new Task();
    this.command.problem = undefined;
    for (const listener of this.listeners) listener(before);
  }
}
