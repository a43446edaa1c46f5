// Work that takes a while and may be refused.

import { redraw } from '../lib/dom.js';
import { capitalised } from '../lib/words.js';

/** An error's reason, as a sentence. @type {(error: unknown) => string} */
export function reasonOf(error) {
  const reason = error instanceof Error ? error.message : String(error);
  // A reason that begins with a square or a move keeps its notation.
  return (/^[a-z]\d/.test(reason) ? reason : capitalised(reason)).replace(/[^.!?]$/, '$&.');
}

export class Task {
  busy = false;
  /** Why the last run failed. @type {string | undefined} */
  problem;

  /** Does `work`, unless earlier work is still going on. @type {(work: () => Promise<unknown>) => Promise<void>} */
  async run(work) {
    if (this.busy) return;
    this.busy = true;
    this.problem = undefined;
    try {
      await work();
    } catch (error) {
      this.problem = reasonOf(error);
    }
    this.busy = false;
    redraw();
  }
}
