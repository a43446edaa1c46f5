// The workers, each with a copy of the program. One does a job at a time, and is ended to stop it.

import { asset } from '../lib/address.js';
import { shelf } from './shelf.js';
import { warn } from './warnings.js';

/** @import { FromWorker, Job, ToWorker } from './messages.js' */

/** @typedef {Record<string, (...values: never[]) => unknown>} Services */

const MOST_IDLE = 3;
const NO_PROGRAM = 'Parlour could not be fetched. Check your connection, and try again.';
const NO_BOOK =
  'The opening book could not be fetched. Until it is, hints, reviews and the perfect level only estimate early Four-in-a-Row positions.';

/** @type {Promise<WebAssembly.Module> | undefined} */
let program;

async function compile() {
  const response = await fetch(asset('engine/parlour_bg.wasm')).catch(() => undefined);
  if (!response?.ok) throw new Error(NO_PROGRAM);
  // Compiling as it streams would need a header that not every host sends.
  return WebAssembly.compile(await response.arrayBuffer()).catch((cause) => {
    throw new Error('This browser is too old to run Parlour: it needs WebAssembly with SIMD.', { cause });
  });
}

/** @type {Hand[]} */
const idle = [];

export class Hand {
  #worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  /** Gives up the job in hand. @type {((reason: Error) => void) | undefined} */
  #abandon;
  #isEnded = false;

  static hire = () => idle.pop() ?? new Hand();

  /** @type {(message: ToWorker) => void} */
  #post(message) {
    this.#worker.postMessage(message);
  }

  /**
   * Settles with what the job returns.
   * @type {(job: Job, hear?: (text: string) => void, more?: Services) => Promise<string | undefined>}
   */
  async run(job, hear, more) {
    const module = await (program ??= compile()).catch((error) => {
      program = undefined;
      throw error;
    });
    const book = /** @type {HTMLLinkElement} */ (document.querySelector('link[rel=book]')).href;
    /** @type {Services} */
    const services = { ...shelf, ...more };
    return new Promise((resolve, reject) => {
      if (this.#isEnded) return reject(new Error('It was stopped.'));
      this.#abandon = reject;
      this.#worker.onerror = (crash) => {
        crash.preventDefault();
        this.end(new Error('Parlour could not finish this. The device may be short of memory.'));
      };
      this.#worker.onmessage = async (/** @type {MessageEvent<FromWorker>} */ { data }) => {
        if ('told' in data) return hear?.(data.told);
        if ('lacks' in data) return warn(NO_BOOK);
        if ('service' in data) {
          const answer = await services[data.service](.../** @type {never[]} */ (JSON.parse(data.values)));
          return this.#post({ answer: JSON.stringify(answer ?? null) });
        }
        this.#abandon = undefined;
        resolve(data.returned);
      };
      this.#post({ job, module, book });
    });
  }

  /** Keeps it for another job, unless it is still at one. */
  dismiss() {
    if (this.#abandon || this.#isEnded || idle.length >= MOST_IDLE) this.end();
    else idle.push(this);
  }

  end(reason = new Error('It was stopped.')) {
    this.#isEnded = true;
    this.#worker.terminate();
    this.#abandon?.(reason);
  }
}
