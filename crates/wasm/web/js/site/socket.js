// A table's socket. One worker is its other end, and another thinks for the computers, so that it can be stopped.

import { changes } from './unsaved.js';
import { Hand } from './workers.js';

/** @import { TableEvent, Wait } from './messages.js' */

export class TableSocket {
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((message: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {(() => void) | null} */
  onclose = null;
  #table = Hand.hire();
  #changes = changes();
  /** @type {TableEvent[]} */
  #events = [];
  /** Tells the table, if it is waiting, that there is an event. */
  #wake = () => {};
  #alarm = 0;
  /** @type {Hand | undefined} */
  #thinker;
  /** The question that is being thought about, or whose answer is among the events. @type {{question: string, isAnswered: boolean} | undefined} */
  #thought;

  /** @param {string} id */
  constructor(id) {
    /** @type {(data: string) => void} */
    const hear = (data) => this.onmessage?.({ data });
    this.#changes.onmessage = ({ data }) =>
      data === id && !this.#events.includes('changed') && this.#add('changed');
    queueMicrotask(() => this.onopen?.());
    void this.#table
      .run({ name: 'attend', values: [id] }, hear, { next: (/** @type {Wait} */ wait) => this.#next(wait) })
      .catch((error) => hear(JSON.stringify({ type: 'error', code: 'busy', error: error.message })))
      .then(() => {
        this.close();
        this.onclose?.();
      });
  }

  /** @param {string} message */
  send(message) {
    this.#add({ message });
  }

  close() {
    clearTimeout(this.#alarm);
    this.#changes.close();
    this.#table.end();
    this.#thinker?.end();
    this.#thought = undefined;
  }

  /** @param {TableEvent} event */
  #add(event) {
    this.#events.push(event);
    this.#wake();
  }

  /** @param {Wait} wait */
  async #next({ question, alarm_ms }) {
    clearTimeout(this.#alarm);
    // A longer wait than a timer can hold is taken in parts.
    if (alarm_ms !== null) this.#alarm = setTimeout(() => this.#add('alarm'), Math.min(alarm_ms, 2 ** 30));
    if (question !== (this.#thought?.question ?? null)) this.#stopThinking();
    if (question && !this.#thought) void this.#think(question);
    while (!this.#events.length) await new Promise((resolve) => (this.#wake = () => resolve(undefined)));
    const event = this.#events.shift();
    if (isDecision(event)) this.#thought = undefined;
    return event;
  }

  #stopThinking() {
    if (this.#thought && !this.#thought.isAnswered) {
      this.#thinker?.end();
      this.#thinker = undefined;
    }
    this.#thought = undefined;
    this.#events = this.#events.filter((event) => !isDecision(event));
  }

  /** @type {(question: string) => Promise<void>} */
  async #think(question) {
    const thought = (this.#thought = { question, isAnswered: /** @type {boolean} */ (false) });
    try {
      const decision = await (this.#thinker ??= Hand.hire()).run({ name: 'think', values: [question] });
      thought.isAnswered = true;
      if (this.#thought === thought) this.#add({ decision: JSON.parse(decision ?? '') });
    } catch (error) {
      // The page connects again, which is another try.
      if (this.#thought === thought) this.#table.end(/** @type {Error} */ (error));
    }
  }
}

/** @type {(event?: TableEvent) => boolean} */
const isDecision = (event) => typeof event === 'object' && 'decision' in event;
