// Measures the static site that `scripts/site` has built: `node browser-tests/site-benchmark.js`.

import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import config from './playwright.config.js';
import { SITE, StaticHost } from './static-host.js';

const GAMES = ['four', 'chickapig', 'qwirkle'];
const POSITION = {
  board: ['red-star', 'red-circle', 'red-square'].map((tile, q) => ({ tile, cell: [q, 0] })),
  hand: ['red-diamond', 'red-spiral', 'blue-star', 'green-star', 'cyan-square', 'yellow-circle'],
};
const ANALYSED = [
  'analysis/4453',
  'analysis/chickapig?moves=roll:5',
  `analysis/qwirkle?rules=classic&position=${deflateSync(JSON.stringify(POSITION)).toString('base64url')}`,
];
const SEEDS = [1];
const WEIGHTS = readdirSync(SITE, { recursive: true }).flatMap(
  (file) => file.match(/[\w-]+\.safetensors$/) ?? [],
);

/** A browser's throttle does not reach its workers, so processor time is multiplied instead. */
const slowed = (ms) => Math.round(4 * ms);

const host = new StaticHost();
await host.start();
const browser = await chromium.launch(config.use.launchOptions);
const call = (page, path, body) =>
  page.evaluate(
    async ([route, json]) =>
      (await import(new URL('api.js', document.querySelector('script').src))).post(route, json),
    [path, body],
  );

function kilobytesServed() {
  const sizes = [...new Set(host.served)].map(
    (name) => gzipSync(readFileSync(join(SITE, name)), { level: 9 }).length,
  );
  return `${Math.round(sizes.reduce((sum, size) => sum + size) / 1000)} kB`;
}

// What a screen waits for. The service worker fetches the rest afterwards.
for (const game of GAMES) {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  host.served = [];
  await page.goto(host.url, { waitUntil: 'networkidle' });
  const front = kilobytesServed();
  await page.goto(`${host.url}#/new/${game}`);
  await page.waitForSelector('form');
  const { id } = await call(page, 'tables', {
    game,
    seats: [{ kind: 'computer', opponent: 'hard' }, { kind: 'here' }],
  });
  await page.goto(`${host.url}#/t/${id}`);
  await page.getByRole('application').waitFor();
  // The computer's first turn is part of it.
  await page.getByText('Your turn').first().waitFor();
  console.log(`${game}: front page ${front}, first game ${kilobytesServed()}`);
  await page.close();
}

// From opening the analysis board to its first list: all the processor time of the page and its workers.
const system = await browser.newBrowserCDPSession();
async function pagesProcessorMs() {
  const { processInfo } = await system.send('SystemInfo.getProcessInfo');
  return 1000 * processInfo.reduce((sum, { type, cpuTime }) => sum + (type === 'renderer' ? cpuTime : 0), 0);
}
for (const place of ANALYSED) {
  const page = await browser.newPage({ serviceWorkers: 'block', reducedMotion: 'reduce' });
  await page.goto(host.url, { waitUntil: 'networkidle' });
  const times = [];
  while (times.length < 2) {
    const start = await pagesProcessorMs();
    await page.evaluate(async (hash) => {
      location.hash = hash;
      while (!document.querySelector('.candidate')) await new Promise(requestAnimationFrame);
      location.hash = '#/about';
    }, `#/${place}`);
    times.push(slowed((await pagesProcessorMs()) - start));
    await page.getByText('Version').waitFor();
  }
  console.log(
    `${place.slice(0, 18)}: first candidates, slowed fourfold, after ${times.join(' ms, and again ')} ms`,
  );
  await page.close();
}

// The thinking is done on the page's own thread, whose processor time the browser tells.
const page = await browser.newPage({ serviceWorkers: 'block' });
await page.goto(host.url);
const meter = await page.context().newCDPSession(page);
await meter.send('Performance.enable');
await page.exposeFunction('processorMs', async () => {
  const { metrics } = await meter.send('Performance.getMetrics');
  return 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
});
for (const game of GAMES) {
  const turns = await page.evaluate(
    async ([name, seeds, weights]) => {
      const files = new URL('..', document.querySelector('script').src);
      const [engine, { post }] = await Promise.all(
        ['engine/parlour.js', 'js/api.js'].map((file) => import(new URL(file, files))),
      );
      // This thread cannot begin a job again, or read a file at once, as a worker does. So it has the weights at hand.
      const { page: thread } = await import(new URL('js/site/page-thread.js', files));
      for (const file of weights)
        thread.data.set(file, await (await fetch(new URL(`data/${file}`, files))).arrayBuffer());
      globalThis.FileReaderSync = class {
        readAsArrayBuffer = (bytes) => bytes;
      };
      await engine.default({
        module_or_path: await (await fetch(new URL('engine/parlour_bg.wasm', files))).arrayBuffer(),
      });
      const times = [];
      for (const seed of seeds) {
        const { id } = await post('tables', {
          game: name,
          seed,
          seats: [{ kind: 'here' }, { kind: 'here' }],
        });
        const { openSocket } = await import(new URL('js/transport.js', files));
        const { storage } = await import(new URL('js/site/storage.js', files));
        const socket = openSocket(id);
        const states = [];
        socket.onmessage = ({ data }) =>
          data.startsWith('{"type":"state"') && states.shift()(JSON.parse(data));
        const say = (message) =>
          new Promise((resolve) => states.push(resolve) && socket.send(JSON.stringify(message)));
        let state = await say({ type: 'hello' });
        for (let turn = 0; turn < 12 && state.status === 'playing'; turn++) {
          const seat = state.view.to_move;
          times.push(0);
          while (state.view.to_move === seat) {
            const question = JSON.stringify({
              record: (await storage.table(id)).record,
              turn: { seat, opponent: 'hard' },
            });
            const start = await globalThis.processorMs();
            const action = JSON.parse(engine.think(question)).action.Ok;
            times[times.length - 1] += (await globalThis.processorMs()) - start;
            state = await say({ type: 'act', id: String(state.seq), seq: state.seq, action });
          }
        }
        socket.close();
      }
      return times.sort((a, b) => a - b);
    },
    [game, SEEDS, WEIGHTS],
  );
  const [median, slowest] = [turns[turns.length >> 1], turns.at(-1)].map(slowed);
  console.log(
    `${game}: hard, slowed fourfold, over ${turns.length} turns: median ${median} ms, slowest ${slowest} ms`,
  );
  await page.reload();
}
await browser.close();
await host.kill();
