// Weighs the downloads of the static site that `scripts/site` has built: `node browser-tests/site-size.js`.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import config from './playwright.config.js';
import { SITE, StaticHost } from './static-host.js';

const GAMES = ['four', 'chickapig', 'qwirkle'];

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

await browser.close();
await host.kill();
