// Keeps the site for use without a network. Each version's files have a folder and a cache of their own, so a
// page that is open goes on with its version, and the next one to load has the new version whole.

/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// `scripts/site` fills these in.
const VERSION = '@VERSION@';
const FILES = '@FILES@'.split(' ');

const { scope } = worker.registration;
const FOLDER = `${VERSION}/`;
const CACHE = `${scope} ${VERSION}`;

async function install() {
  const page = await (await fetch('index.html', { cache: 'reload' })).text();
  if (!page.includes(FOLDER)) throw new Error('The host is between two versions.');
  const cache = await caches.open(CACHE);
  await Promise.all(
    FILES.map(async (file) => {
      const response = await fetch(file);
      // Some hosts answer for any missing file with a page.
      if (!response.ok || response.headers.get('Content-Type')?.includes('html'))
        throw new Error(`The host lacks ${file}.`);
      await cache.put(file, response);
    }),
  );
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
  return kept ?? fetch(request);
}

/** Each page says where its files are. Earlier versions go once the only page that is open has this one. @type {(folder: string) => Promise<void>} */
async function tidy(folder) {
  const pages = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(scope)).length > 1 || !folder.endsWith(FOLDER)) return;
  const versions = (await caches.keys()).filter((name) => name.startsWith(`${scope} `));
  await Promise.all(
    versions.slice(0, Math.max(0, versions.indexOf(CACHE))).map((name) => caches.delete(name)),
  );
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('message', (event) => {
  event.source?.postMessage(VERSION);
  event.waitUntil(tidy(event.data));
});
worker.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET' && event.request.url.startsWith(scope))
    event.respondWith(answer(event.request));
});
