// Keeps the site for use without a network. Each version's files have a folder and a cache of their own, so a
// page that is open goes on with its version, and the next one to load has the new version whole.

/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// `scripts/site` fills these in.
const VERSION = '@VERSION@';
const FILES = '@FILES@'.split(' ');

const { scope } = worker.registration;
const CACHE = `${scope} ${VERSION}`;
/** The book is fetched when it is first needed, and outlasts the versions that share it. */
const BOOK_CACHE = `${scope}book`;

async function install() {
  const page = await (await fetch('index.html', { cache: 'reload' })).text();
  if (!page.includes(VERSION)) throw new Error('The host is between two versions.');
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put(scope, new Response(page, { headers: { 'Content-Type': 'text/html; charset=utf-8' } }));
  await worker.skipWaiting();
}

/** @type {(request: Request) => Promise<Response>} */
async function answer(request) {
  const path = request.url.slice(scope.length).replace(/[?#].*/, '');
  const isPage = request.mode === 'navigate' && ['', 'index.html'].includes(path);
  const kept = await (isPage
    ? caches.match(scope, { cacheName: CACHE })
    : caches.match(request, { ignoreVary: true }));
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && path.startsWith('book-')) await keepBook(request, response.clone()).catch(() => {});
  return response;
}

/** @type {(request: Request, response: Response) => Promise<void>} */
async function keepBook(request, response) {
  await caches.delete(BOOK_CACHE);
  await (await caches.open(BOOK_CACHE)).put(request, response);
}

/** Each page says where its files are. Earlier versions go once the only page that is open has this one. @type {(folder: string) => Promise<void>} */
async function tidy(folder) {
  const pages = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(scope)).length > 1 || !folder.includes(VERSION)) return;
  const versions = (await caches.keys()).filter((name) => name.startsWith(`${scope} `));
  await Promise.all(
    versions.slice(0, Math.max(0, versions.indexOf(CACHE))).map((name) => caches.delete(name)),
  );
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('message', (event) => event.waitUntil(tidy(event.data)));
worker.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET' && event.request.url.startsWith(scope))
    event.respondWith(answer(event.request));
});
