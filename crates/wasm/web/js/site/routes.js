// A request, answered by a worker as a server would answer it.

import { textOf } from '../lib/text-of.js';
import { Hand } from './workers.js';

const MOST_AT_ONCE = 5;
/** Work that is no longer wanted has this long to end by itself, which is cheaper than a new worker. */
const GRACE_MS = 100;

let running = 0;
/** @type {(() => void)[]} */
const waiting = [];

/** @type {<T>(work: () => Promise<T>) => Promise<T>} */
async function inTurn(work) {
  while (running >= MOST_AT_ONCE) await new Promise((resolve) => waiting.push(() => resolve(undefined)));
  running += 1;
  return work().finally(() => {
    running -= 1;
    waiting.shift()?.();
  });
}

/** The player's own date, as the program reads it. */
const today = (now = new Date()) => now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();

/** @type {(method: string, address: string, body?: string | Blob, signal?: AbortSignal) => Promise<Response>} */
export async function answer(method, address, body, signal) {
  const { pathname, search } = new URL(`/api/${address}`, location.origin);
  const bytes = new TextEncoder().encode(body instanceof Blob ? await textOf(body) : body);
  const unwanted = new AbortController();
  const { signal: stop } = unwanted;
  signal?.throwIfAborted();
  signal?.addEventListener('abort', () => unwanted.abort(), { signal: stop });

  return new Promise((resolve, reject) => {
    /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
    let output;
    /** The first text is the status, and the rest is the body. @type {(text: string) => void} */
    const hear = (text) => {
      if (stop.aborted) return;
      if (output) return output.enqueue(new TextEncoder().encode(text));
      const stream = new ReadableStream({
        start: (controller) => void (output = controller),
        cancel: () => unwanted.abort(),
      });
      resolve(new Response(stream, { status: Number(text) }));
    };
    stop.addEventListener('abort', () => {
      reject(stop.reason);
      output?.error(stop.reason);
    });
    void inTurn(async () => {
      if (stop.aborted) return;
      let hand = /** @type {Hand | undefined} */ (Hand.hire());
      stop.addEventListener('abort', () => setTimeout(() => hand?.end(), GRACE_MS));
      try {
        await hand?.run(
          { name: 'answer', values: [method, pathname, search.slice(1), bytes, today()] },
          hear,
        );
        if (!stop.aborted) output?.close();
      } catch (error) {
        output?.error(error);
        resolve(
          Response.json({ code: 'busy', error: /** @type {Error} */ (error).message }, { status: 503 }),
        );
      }
      hand?.dismiss();
      hand = undefined;
    });
  });
}
