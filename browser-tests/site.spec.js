// What only the static site must do: keep games in the browser, and think there.

import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { Server } from './server.js';
import {
  ANN,
  BEN,
  api,
  button,
  computer,
  dropAll,
  expect,
  headline,
  sitDown,
  test,
  tokens,
  viewOf,
} from './support.js';

const fixture = (name) => new URL(`../tests/fixtures/site-v1/${name}`, import.meta.url);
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
    const { shelf } = await import(new URL('site/shelf.js', document.querySelector('script').src));
    const row = await shelf.table(table);
    return Promise.all([1, 2].map(() => shelf.save({ ...row, saves: row.saves + 1 }, null, false)));
  };
  expect(await other.evaluate(saveTwiceOver, id)).toEqual([true, false]);
  await dropAll(other, [5]);
  await expect(tokens(page)).toHaveCount(2);
  expect((await viewOf(page, id)).history).toEqual(['4', '5']);
});

test('with storage full, play goes on with a warning, and the next save catches up @site', async ({
  page,
}) => {
  await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
    globalThis.makeRoom = () => (IDBObjectStore.prototype.put = put);
  });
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
  const then = JSON.parse(readFileSync(fixture('everything.json')));
  for (const { record } of then.games) record.version = 2;
  then.games[1].record.options.jam = 'ends';
  expect(await api(page, 'everything')).toMatchObject(then);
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

test('a link holds a game, opens as one table however often, and says when it is bad or huge @site', async ({
  page,
  visitor,
}) => {
  await sitDown(page, { game: 'four', seats: [ANN, BEN], from: '121212' });
  await dropAll(page, [1]);
  await button(page, 'Share').click();
  const link = await page.getByLabel('The link to this game').inputValue();
  const friend = await visitor();
  for (const address of [link, `${link}.`]) {
    await friend.goto(address);
    await expect(headline(friend)).toContainText('Ann');
    await expect(tokens(friend)).toHaveCount(7);
  }
  expect((await api(friend, 'tables')).tables).toHaveLength(1);

  const packed = (text) => `/shared/${deflateSync(text).toString('base64url')}`;
  for (const [address, cause] of [
    [link.slice(0, -9), 'damaged or cut short'],
    [`/shared/${'A'.repeat(40_000)}`, 'larger than any'],
    [packed(' '.repeat(2 << 20)), 'larger than any'],
    [packed('{"version": 1, "game": "four", "actions": ["9"]}'), 'Action 1'],
  ]) {
    await friend.goto(address);
    await expect(friend.locator('.lost')).toContainText(cause);
  }
});

test('the links of the second release open with the rules that they were played by @site', async ({
  page,
}) => {
  for (const { place, options, actions, scores, winners } of JSON.parse(
    readFileSync(fixture('../v2/links.json')),
  )) {
    await page.goto(`/${place}`);
    await page.waitForURL(/\/t\//);
    const { options: kept, view } = await api(page, `tables/${page.url().split('/').at(-1)}`);
    expect(kept).toEqual(options.powerups ? { jam: 'ends', ...options } : options);
    expect([view.history.length, view.scores, view.winners]).toEqual([actions, scores, winners]);
  }
});

test('the same seed gives the same game as the native program @site', async ({ page }) => {
  const native = new Server();
  for (const [game, levels, ...options] of [
    ['four', ['perfect', 'hard']],
    ['qwirkle', ['hard', 'medium'], '-o', 'radius=3'],
    ['chickapig', ['hard', 'easy']],
  ]) {
    native.run(['play', game, ...levels, '--seed', '5', ...options]);
    const record = JSON.parse(native.run(['export']));
    const id = await sitDown(page, { game, options: record.options, seats: levels.map(computer), seed: 5 });
    await expect(button(page, 'Rematch')).toBeVisible({ timeout: 120_000 });
    expect((await api(page, `tables/${id}/record`)).actions).toEqual(record.actions);
  }
  await native.remove();
});

test('closing a screen ends the worker that thinks for it, and tables have seeds of their own @site', async ({
  page,
}) => {
  await page.goto('/');
  const deal = async () =>
    (await viewOf(page, (await api(page, 'tables', { game: 'qwirkle', seats: [ANN, BEN] })).id)).hand.join();
  const first = await deal();
  await page.reload();
  expect(await deal()).not.toBe(first);

  const ended = [];
  page.on('worker', (worker) => worker.on('close', () => ended.push(worker)));
  await sitDown(page, {
    game: 'four',
    options: { width: 16, height: 16 },
    seats: ['perfect', 'perfect'].map(computer),
  });
  await expect(tokens(page)).not.toHaveCount(0);
  await page.getByRole('link', { name: 'Parlour' }).click();
  await expect.poll(() => ended.length).toBeGreaterThanOrEqual(2);
});
