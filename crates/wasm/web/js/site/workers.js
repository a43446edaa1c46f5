// The workers, each with a copy of the program. One does a job at a time, and is ended to stop it.

import { NOT_FETCHED, SILENCE_MS, dataAtHand, fetchData, program } from './downloads.js';
import { storage } from './storage.js';

/** @import { FromWorker, Job, ToWorker } from './messages.js' */

/** @typedef {Record<string, (...values: never[]) => unknown>} Services */
/** @typedef {Extract<FromWorker, {told: string} | {service: string}>} Remark What a job says on its way. */
/** @typedef {Extract<FromWorker, {lacks: string} | {returned: unknown}>} Ending */

const MOST_IDLE = 3;
const CRASHED = 'Parlour could not finish this. The device may be short of memory.';

/** @type {Hand[]} */
const idle = [];

let lastStart = Promise.resolve();

/** Offline, WebKit fails workers that start at the same time. Gives what lets the next one start. @returns {Promise<() => void>} */
function turnToStart() {
  const before = lastStart;
  return new Promise((begin) => {
    lastStart = new Promise((end) => void before.then(() => begin(end)));
  });
}

export class Hand {
  /** @type {Worker | undefined} */
  #worker;
  #ending = new AbortController();
  #isBusy = false;

  static hire = () => idle.pop() ?? new Hand();

  /**
   * Settles with what the job returns. The program cannot wait in mid-call, so a job that lacks some data starts again
   * in a new worker once that has come. What it said and was answered until then is not said or asked twice.
   * @type {(job: Job, hear?: (text: string) => void, more?: Services) => Promise<string | undefined>}
   */
  async run(job, hear, more) {
    /** @type {Services} */
    const services = { ...storage, ...more };
    /** @type {(remark: Remark) => unknown} */
    const attend = (remark) =>
      'told' in remark
        ? hear?.(remark.told)
        : services[remark.service](.../** @type {never[]} */ (JSON.parse(remark.values)));
    /** @type {unknown[]} */
    const answers = [];
    /** @type {Map<string, null>} */
    const missing = new Map();
    this.#isBusy = true;
    for (;;) {
      let said = 0;
      const order = { job, module: await program(), data: new Map([...missing, ...dataAtHand]) };
      const ending = await this.#attempt(order, (remark) => {
        if (said === answers.length) answers.push(attend(remark));
        return answers[said++];
      });
      if ('returned' in ending) {
        this.#isBusy = false;
        return ending.returned;
      }
      this.#worker?.terminate();
      this.#worker = undefined;
      if (!(await fetchData(ending.lacks))) missing.set(ending.lacks, null);
    }
  }

  /** @type {(order: ToWorker, attend: (remark: Remark) => unknown) => Promise<Ending>} */
  async #attempt(order, attend) {
    const { signal } = this.#ending;
    const letNextStart = this.#worker ? undefined : await turnToStart();
    if (signal.aborted) letNextStart?.();
    signal.throwIfAborted();
    // A new worker has files of its own to fetch.
    let starting = this.#worker ? 0 : setTimeout(() => this.end(new Error(NOT_FETCHED)), SILENCE_MS);
    const worker = (this.#worker ??= new Worker(new URL('worker.js', import.meta.url), { type: 'module' }));
    return new Promise((resolve, reject) => {
      signal.onabort = () => {
        letNextStart?.();
        reject(signal.reason);
      };
      worker.onerror = (crash) => {
        crash.preventDefault();
        this.end(new Error(starting ? NOT_FETCHED : CRASHED));
      };
      worker.onmessage = async (/** @type {MessageEvent<FromWorker>} */ { data }) => {
        clearTimeout(starting);
        starting = 0;
        letNextStart?.();
        if ('started' in data) return;
        if ('lacks' in data || 'returned' in data) return resolve(data);
        const answer = attend(data);
        if ('service' in data) worker.postMessage({ answer: JSON.stringify((await answer) ?? null) });
      };
      worker.postMessage(order);
    });
  }

  /** Keeps it for another job, unless it is still at one. */
  dismiss() {
    if (this.#isBusy || this.#ending.signal.aborted || idle.length >= MOST_IDLE) this.end();
    else idle.push(this);
  }

  end(reason = new Error('It was stopped.')) {
    this.#worker?.terminate();
    this.#ending.abort(reason);
  }
}
