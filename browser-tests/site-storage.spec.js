// How the static site keeps games in the browser, and lets them go elsewhere.

import { readFileSync } from 'node:fs';
import { Server } from './server.js';
import {
  ANN,
  BEN,
  api,
  button,
  computer,
  dropAll,
  expect,
  sitDown,
  test,
  tokens,
  viewOf,
} from './support.js';

const fixture = (name) => new URL(`../tests/fixtures/site-v1/${name}`, import.meta.url);
const listedGames = (page) => page.locator('.game-list li');
const scoresOf = async (page) =>
  (await api(page, 'record')).standings.map(({ level, losses }) => [level, losses]);

async function resign(page) {
  await button(page, 'Resign').click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Resign/ })
    .click();
  await expect(button(page, 'Rematch')).toBeVisible();
}

async function exportEverything(page) {
  await page.goto('/games');
  const download = page.waitForEvent('download');
  await button(page, 'Export everything').click();
  return (await download).path();
}

test('two tabs follow each other, and neither overwrites the other @site', async ({ page, context }) => {
  const id = await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  const other = await context.newPage();
  await other.goto(page.url());
  await dropAll(page, [4]);
  await expect(tokens(other)).toHaveCount(1);
  const saveTwiceOver = async (table) => {
    const { storage } = await import(new URL('site/storage.js', document.querySelector('script').src));
    const row = await storage.table(table);
    return Promise.all([1, 2].map(() => storage.save({ ...row, saves: row.saves + 1 }, null, false)));
  };
  expect(await other.evaluate(saveTwiceOver, id)).toEqual([true, false]);
  await dropAll(other, [5]);
  await expect(tokens(page)).toHaveCount(2);
  expect((await viewOf(page, id)).history).toEqual(['4', '5']);
});

/** Makes every save fail, until `makeRoom` is called in the page. */
async function fillStorage(page) {
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
    globalThis.makeRoom = () => (IDBObjectStore.prototype.put = put);
  });
}

test('with storage full, play goes on with a warning, and the next save catches up @site', async ({
  page,
}) => {
  await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await fillStorage(page);
  await dropAll(page, [4, 4]);
  await expect(page.getByRole('alert')).toContainText('not saving your games');
  await page.evaluate(() => globalThis.makeRoom());
  await dropAll(page, [5]);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.reload();
  await expect(tokens(page)).toHaveCount(3);
});

test('with storage refused, a game is played and can be exported @site', async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(globalThis, 'indexedDB', { value: undefined }));
  await page.goto('/');
  await expect(page.getByRole('alert')).toContainText('not saving your games');
  await button(page, 'OK').click();
  const { id } = await api(page, 'tables', { game: 'four', seats: [ANN, BEN] });
  await page.evaluate((table) => (location.hash = `#/t/${table}`), id);
  await dropAll(page, [4]);
  expect((await api(page, 'everything')).games[0].record.actions).toEqual(['4']);
});

test('what version 1 stored opens whole @site', async ({ page }) => {
  const stored = JSON.parse(readFileSync(fixture('indexeddb.json')));
  await page.goto('/');
  await page.evaluate(async (stores) => {
    await new Promise((onsuccess) => Object.assign(indexedDB.deleteDatabase('parlour'), { onsuccess }));
    const request = indexedDB.open('parlour', 1);
    request.onupgradeneeded = () => {
      for (const [name, rows] of Object.entries(stores)) {
        const store = request.result.createObjectStore(name, { keyPath: 'id' });
        if (name === 'tables') store.createIndex('latest', ['running', 'updated_ms']);
        for (const row of rows) store.put(row);
      }
    };
    await new Promise((onsuccess) => Object.assign(request, { onsuccess }));
    request.result.close();
  }, stored);
  await page.reload();
  const { everything, ...then } = JSON.parse(readFileSync(fixture('everything.json')));
  for (const { record } of then.games) record.version = 2;
  then.games[1].record.options.jam = 'ends';
  // A finished game now takes its result with it.
  then.games[2].terms.counts = true;
  expect(await api(page, 'everything')).toMatchObject(then);
  expect(await api(page, 'everything', { everything, ...then })).toEqual({
    games: 0,
    results: 0,
    puzzles: 0,
  });
});

test('a seat that was given up is not listed as the winner, whatever version 1 stored @site', async ({
  page,
}) => {
  const id = await sitDown(page, { game: 'qwirkle', seats: [ANN, BEN, computer('easy')], pace_ms: 10_000 });
  for (const word of ['Leave', 'Resign']) {
    await button(page, word).click();
    await page
      .getByRole('dialog')
      .getByRole('button', { name: new RegExp(`^${word}`) })
      .first()
      .click();
  }
  await expect(page.locator('.status.over')).toBeVisible();
  await page.evaluate(async (key) => {
    const resultOf = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await resultOf(indexedDB.open('parlour'));
    const tables = database.transaction('tables', 'readwrite').objectStore('tables');
    const row = await resultOf(tables.get(key));
    await resultOf(tables.put({ ...row, winners: [1, 2] }));
  }, id);
  expect((await api(page, 'tables')).tables).toMatchObject([{ id, winners: [3] }]);
});

test('Export everything moves a player to a server and back, and adds nothing twice @site', async ({
  page,
  browser,
}) => {
  await sitDown(page, { game: 'four', seats: [ANN, computer('easy')] });
  await resign(page);
  await sitDown(page, { game: 'qwirkle', seats: [ANN, BEN], clock: { initial_ms: 60_000 } });
  await api(page, 'puzzles/four-easy-1/solution', {});

  const server = new Server();
  await server.start();
  const served = await browser.newPage({ baseURL: server.url });
  const file = await exportEverything(page);
  await served.goto('/games');
  await served.getByLabel('Import').setInputFiles(file);
  await expect(served.getByRole('status')).toHaveText('Added 2 games, 1 result and 1 puzzle.');
  expect(await scoresOf(served)).toEqual([['easy', 1]]);
  await sitDown(served, { game: 'chickapig', seats: [ANN, BEN] });

  await page.getByLabel('Import').setInputFiles(await exportEverything(served));
  await expect(page.getByRole('status')).toHaveText('Added 1 game, 0 results and 0 puzzles.');
  expect(await scoresOf(page)).toEqual([['easy', 1]]);
  await served.close();
  await server.remove();
});

test('files that Windows has saved as UTF-16 are imported', async ({ page }) => {
  const importAsUtf16 = async (text) => {
    await page.goto('/games');
    const buffer = Buffer.from(`\ufeff${text}`, 'utf16le');
    await page
      .getByLabel('Import')
      .setInputFiles({ name: 'saved.json', mimeType: 'application/json', buffer });
  };
  await importAsUtf16(readFileSync(fixture('everything.json')));
  await expect(page.getByRole('status')).toHaveText('Added 3 games, 1 result and 1 puzzle.');
  await importAsUtf16('{"version": 2, "game": "four", "actions": ["4", "4"]}');
  await expect(tokens(page)).toHaveCount(2);
});

test('a failed save is caught up without another move at its table @site', async ({ page }) => {
  await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await fillStorage(page);
  await dropAll(page, [4, 4]);
  await expect(page.getByRole('alert')).toContainText('not saving your games');
  await page.evaluate(() => globalThis.makeRoom());
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.reload();
  await expect(tokens(page)).toHaveCount(2);
});

test('the list and the record follow another tab @site', async ({ page, context }) => {
  await page.goto('/games');
  await expect(page.getByText('Every game that you play')).toBeVisible();
  const other = await context.newPage();
  await other.goto(page.url());
  const { id } = await api(other, 'tables', { game: 'four', seats: [ANN, computer('easy')] });
  await expect(listedGames(page)).toContainText('Your turn');
  await other.evaluate((table) => (location.hash = `#/t/${table}`), id);
  await resign(other);
  await expect(listedGames(page)).toContainText('Lost');
  await expect(page.getByRole('table')).toContainText('Easy');
});

test('imports at once add each game once, and the list goes on past 200 @site', async ({ page }) => {
  await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  const file = await api(page, 'everything');
  const [game] = file.games;
  file.games = Array.from({ length: 204 }, (_, id) => ({ ...game, record: { ...game.record, id: `${id}` } }));
  const imports = await Promise.all([1, 2].map(() => api(page, 'everything', file)));
  expect(imports[0].games + imports[1].games).toBe(204);
  await page.goto('/games');
  await expect(listedGames(page)).toHaveCount(200);
  await button(page, 'Show older games').click();
  await expect(listedGames(page)).toHaveCount(205);
  await expect(button(page, 'Show older games')).toHaveCount(0);
});
