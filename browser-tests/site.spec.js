// What only the static site must do: share games by links, and think in the browser.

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
