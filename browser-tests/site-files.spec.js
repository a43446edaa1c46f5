// How the static site comes by its files: offline, on a failing network, and when there is a new version.

import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SITE } from './static-host.js';
import {
  ANN,
  BEN,
  api,
  board,
  button,
  column,
  computer,
  dropAll,
  expect,
  sitDown,
  test,
  tokens,
} from './support.js';

const isInstalled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const versionOf = (page) => page.evaluate(() => /v\d+/.exec(document.querySelector('script').src)[0]);
const analyse = (page) => api(page, 'analysis', { game: 'four', moves: '4' });
const NEW_VERSION = 'A new version of Parlour is ready.';

/** Puts the same files on the host under another version's name. */
function publish(server, folder, old, next) {
  server.files = folder;
  cpSync(SITE, folder, { recursive: true });
  renameSync(join(folder, old), join(folder, next));
  for (const name of readdirSync(folder).filter((file) => /\.(html|js)$/.test(file))) {
    writeFileSync(join(folder, name), readFileSync(join(SITE, name), 'utf8').replaceAll(old, next));
  }
}

/** Runs the page's clock ahead until it shows an alert. */
const outwait = (page) =>
  expect.poll(() => page.clock.runFor(5000).then(() => page.getByRole('alert').count())).toBe(1);

test('after one visit it says that it works offline, and does, and the book is fetched only when needed @site', async ({
  page,
  server,
}) => {
  await page.goto('/');
  await expect(page.getByText('Ready to play offline')).toBeVisible();
  await server.kill();
  await page.getByRole('link', { name: 'About' }).click();
  await expect(page.locator('main')).toContainText(
    new RegExp(`Version \\d+\\.\\d+\\.\\d+.*build ${await versionOf(page)}`),
  );
  await sitDown(page, { game: 'four', seats: [ANN, computer('hard')] });
  await column(page, 4).click();
  await expect(tokens(page)).toHaveCount(2);
  await page.reload();
  await expect(tokens(page)).toHaveCount(2);
  for (const game of ['chickapig', 'qwirkle']) {
    await sitDown(page, { game, seats: [computer('hard'), ANN] });
    await expect(page.locator('.status h2')).toHaveText('Your turn');
  }
  await page.goto('/puzzle/qwirkle-easy-1');
  await expect(board(page)).toBeVisible();
  expect(server.served.filter((name) => name.startsWith('book'))).toEqual([]);

  await analyse(page);
  await expect(page.getByRole('alert')).toContainText('opening book could not be fetched');
  await server.start();
  expect((await analyse(page)).exact).toBe(true);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await server.kill();
  await page.reload();
  expect((await analyse(page)).exact).toBe(true);
});

test('no other answer is kept as the book @site', async ({ page, server }) => {
  await page.goto('/');
  await isInstalled(page);
  for (const type of ['text/html', 'application/octet-stream']) {
    server.meddle = (name, response) =>
      name.startsWith('book') && response.writeHead(200, { 'Content-Type': type }).end('<h1>Welcome</h1>');
    await page.reload();
    await analyse(page);
    await expect(page.getByRole('alert')).toContainText('opening book could not be fetched');
  }
  server.meddle = () => false;
  expect((await analyse(page)).exact).toBe(true);
});

test('a review that must fetch the book tells each turn once @site', async ({ page }) => {
  const id = await sitDown(page, { game: 'four', seats: [ANN, BEN], from: '121314' });
  await dropAll(page, '1');
  const lines = await page.evaluate(async (table) => {
    const { request } = await import(new URL('api.js', document.querySelector('script').src));
    return (await (await request(`tables/${table}/review`)).text()).trim().split('\n').map(JSON.parse);
  }, id);
  expect(lines.flatMap(({ turn }) => turn?.number ?? []).sort()).toEqual([1, 2, 3, 4, 5, 6, 7]);
  expect(lines.at(-1).review.exact).toBe(true);
});

test.describe('on a first visit', () => {
  test.use({ serviceWorkers: 'block' });

  for (const [file, failure, fail] of [
    ['parlour_bg.wasm', 'stops half way', (response) => response.writeHead(200).write('\0asm') || true],
    ['worker.js', 'is cut off', (response) => response.destroy()],
    ['parlour.js', 'never comes', () => true],
  ]) {
    test(`Start says so if ${file} ${failure}, and works when pressed again @site`, async ({
      page,
      server,
    }) => {
      await page.clock.install();
      await page.goto('/new/four');
      const asked = new Promise(
        (resolve) =>
          (server.meddle = (name, response) => name.endsWith(`/${file}`) && (resolve(), fail(response))),
      );
      await button(page, 'Start the game').click();
      await asked;
      await outwait(page);
      await expect(page.getByRole('alert')).toContainText('Check your connection');
      server.meddle = () => false;
      server.server.closeAllConnections();
      await button(page, 'Start the game').click();
      await expect(board(page)).toBeVisible();
    });
  }

  test('a game fetches only its own weights, and those that cannot come are tried again @site', async ({
    page,
    server,
  }) => {
    const id = await sitDown(page, { game: 'qwirkle', options: { rules: 'classic' }, seats: [ANN, BEN] });
    const hint = () => api(page, `tables/${id}/hint`, {});
    server.meddle = (name, response) => name.includes('/data/') && response.destroy();
    await expect(hint()).rejects.toThrow('Check your connection');
    server.meddle = () => false;
    expect((await hint()).actions).toContain('done');
    expect(server.served.flatMap((name) => name.split('/data/')[1] ?? [])).toEqual([
      'qwirkle-classic.safetensors',
    ]);
  });

  test('a book that never comes is not waited for @site', async ({ page, server }) => {
    await page.clock.install();
    await page.goto('/');
    const asked = new Promise(
      (resolve) => (server.meddle = (name) => name.startsWith('book') && (resolve(), true)),
    );
    const analysis = analyse(page);
    await asked;
    await outwait(page);
    expect((await analysis).exact).toBe(false);
  });
});

test('a page that is open hears of a new version, and goes on with its own until it is reloaded @site', async ({
  page,
  server,
}, { outputDir }) => {
  await sitDown(page, { game: 'four', seats: [ANN, BEN], options: { width: 5, height: 4 } });
  await isInstalled(page);
  const [old, resting] = [await versionOf(page), await board(page).boundingBox()];
  // One version's name may begin another's.
  const next = old.slice(0, -1);
  publish(server, join(outputDir, 'next'), old, next);
  // As when the player comes back to the tab.
  await expect(async () => {
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await expect(page.getByText(NEW_VERSION)).toBeVisible({ timeout: 3000 });
  }).toPass();
  expect(await board(page).boundingBox()).toEqual(resting);
  await dropAll(page, [3, 3]);
  await page.getByRole('link', { name: 'Puzzles' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Puzzles');
  expect(await versionOf(page)).toBe(old);

  await page.goBack();
  await Promise.all([page.waitForEvent('load'), button(page, 'Reload').click()]);
  await expect(tokens(page)).toHaveCount(2);
  expect(await versionOf(page)).toBe(next);
  await expect.poll(() => page.evaluate(async () => (await caches.keys()).join())).not.toContain(old);
  await expect(page.getByText(NEW_VERSION)).toHaveCount(0);
});

test('a returning player hears of a new version @site', async ({ page, server }, { outputDir }) => {
  await page.goto('/');
  await isInstalled(page);
  publish(server, join(outputDir, 'next'), await versionOf(page), 'v1');
  await page.goto('/');
  await expect(page.getByText(NEW_VERSION)).toBeInViewport();
});

test("Safari's players are offered installing and exporting, and again after a few days @site", async ({
  page,
}) => {
  const warning = page.getByRole('status').filter({ hasText: 'Safari erases your games' });
  await page.goto('/new/four');
  await expect(button(page, 'Start the game')).toBeVisible();
  await expect(warning).toHaveCount(0);
  await page.addInitScript(() =>
    Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' }),
  );
  await page.reload();
  await button(warning, 'Install').click();
  await expect(page.getByRole('dialog')).toContainText('Add to Home Screen');

  await sitDown(page, { game: 'four', seats: [ANN, BEN], from: '44' });
  await page.goto('/');
  await warning.getByRole('link', { name: 'Export' }).click();
  await expect(button(page, 'Export everything')).toBeVisible();
  await button(warning, 'Not now').click();
  await expect(warning).toHaveCount(0);
  await page.clock.setSystemTime(Date.now() + 4 * 86_400_000);
  await page.reload();
  await expect(warning).toBeVisible();
});
