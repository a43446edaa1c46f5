// The program, and the data that it asks for by name: fetched when first needed, and never waited for in vain.

import { asset } from '../lib/address.js';
import { warn, withdraw } from './warnings.js';

/** A download may be slow, but not silent for longer than this. */
export const SILENCE_MS = 15_000;
export const NOT_FETCHED = 'Parlour could not be fetched. Check your connection, and try again.';
const NO_BOOK =
  'The opening book could not be fetched. Until it is, hints, reviews and the perfect level only estimate early Four-in-a-Row positions.';

/** It outlasts the versions that share a book. */
const BOOK_CACHE = `${new URL('.', location.href)}book`;

/** @type {(address: string) => Promise<Blob>} */
async function download(address) {
  const silent = new AbortController();
  let timer = 0;
  const listen = () => {
    clearTimeout(timer);
    timer = setTimeout(() => silent.abort(), SILENCE_MS);
  };
  try {
    listen();
    const { ok, headers, body } = await fetch(address, { signal: silent.signal });
    // Some hosts answer for any missing file with a page.
    if (!ok || !body || headers.get('Content-Type')?.includes('html')) throw new Error('It is not there.');
    const reader = body.getReader();
    const chunks = [];
    for (let read; !(read = await reader.read()).done; listen()) chunks.push(read.value);
    return new Blob(chunks);
  } catch (cause) {
    throw new Error(NOT_FETCHED, { cause });
  } finally {
    clearTimeout(timer);
  }
}

/** @type {Map<string, Promise<unknown>>} */
const underWay = new Map();

/** Does `work` once for all who ask, and again only after a failure. @type {<T>(name: string, work: () => Promise<T>) => Promise<T>} */
function once(name, work) {
  const result = underWay.get(name) ?? work();
  underWay.set(name, result);
  result.catch(() => underWay.delete(name));
  return /** @type {ReturnType<typeof work>} */ (result);
}

/** Compiling as it streams would need a header that not every host sends. */
export const program = () =>
  once('program', async () => {
    const bytes = await (await download(asset('engine/parlour_bg.wasm'))).arrayBuffer();
    return WebAssembly.compile(bytes).catch((cause) => {
      throw new Error('This browser is too old to run Parlour: it needs WebAssembly with SIMD.', { cause });
    });
  });

/** Only a file of the book's own size is kept as the book. */
async function book() {
  const { href, dataset } = /** @type {HTMLLinkElement} */ (document.querySelector('link[rel=book]'));
  // There are no caches over plain HTTP, or where storage is switched off.
  const cache = await globalThis.caches?.open(BOOK_CACHE).catch(() => undefined);
  const kept = await (await cache?.match(href))?.blob();
  if (kept?.size === Number(dataset.bytes)) return kept;
  for (const stale of (await cache?.keys()) ?? []) await cache?.delete(stale);
  const fetched = await download(href);
  if (fetched.size !== Number(dataset.bytes)) throw new Error(NOT_FETCHED);
  await cache?.put(href, new Response(fetched)).catch(() => {});
  return fetched;
}

/** The data that has come. @type {Map<string, Blob>} */
export const dataAtHand = new Map();

/** Whether the data has come. The program can do without the book, and without nothing else. @type {(name: string) => Promise<boolean>} */
export async function fetchData(name) {
  const isBook = name === 'book';
  try {
    dataAtHand.set(name, await once(name, isBook ? book : () => download(asset(`data/${name}`))));
    if (isBook) withdraw(NO_BOOK);
  } catch (error) {
    if (!isBook) throw error;
    warn(NO_BOOK);
  }
  return dataAtHand.has(name);
}
