// What every test stands on: a server, pages that must stay free of errors, and short cuts to a table.
// A test that needs a second device or the server has `@server` in its title. The rest also run on the static site,
// and those with `@site` only there.

import { test as base, expect } from '@playwright/test';
import { Server } from './server.js';
import { StaticHost } from './static-host.js';

export { expect };

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
export const ANN = { kind: 'here', name: 'Ann' };
export const BEN = { kind: 'here', name: 'Ben' };
export const computer = (opponent) => ({ kind: 'computer', opponent });

/** The browser itself reports each refused request and broken socket. Tests cause those on purpose. */
const NETWORK_REPORT = /^Failed to load resource|^WebSocket connection/;

/** Gathers exceptions, missing files and breaches of the content security policy. */
function watch(page, faults) {
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on(
    'console',
    (line) => line.type() === 'error' && !NETWORK_REPORT.test(line.text()) && faults.push(line.text()),
  );
  page.on(
    'response',
    (answer) => answer.status() === 404 && !answer.url().includes('/api/') && faults.push(answer.url()),
  );
  return page;
}

/** Lets a test write every address as the server's, and load the page anew for it as a server's would. */
function atSite(page, server) {
  if (!(server instanceof StaticHost)) return page;
  const goto = page.goto.bind(page);
  page.goto = async (address) => {
    await goto('about:blank');
    return goto(address.startsWith('/') ? `${server.url}#${address}` : address);
  };
  return page;
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async server({}, use, { project }) {
    const server = project.name === 'site' ? new StaticHost() : new Server();
    await server.start();
    await use(server);
    await server.remove();
  },

  baseURL: ({ server }, use) => use(server.url),

  async page({ page, server }, use) {
    const faults = [];
    await use(watch(atSite(page, server), faults));
    expect(faults).toEqual([]);
  },

  /** Opens another person's browser. */
  async visitor({ browser, baseURL, server }, use) {
    const [faults, pages] = [[], []];
    await use(async (options) => {
      const page = await browser.newPage({ baseURL, reducedMotion: 'reduce', ...options });
      pages.push(watch(atSite(page, server), faults));
      return pages.at(-1);
    });
    await Promise.all(pages.map((page) => page.close()));
    expect(faults).toEqual([]);
  },
});

/** A request made inside the page, so with its key and by its transport. */
export const api = (page, path, body) =>
  page.evaluate(
    async ([route, json]) => {
      const { get, post } = await import(
        new URL('api.js', document.querySelector('script[type=module]').src)
      );
      return json ? post(route, json) : get(route);
    },
    [path, body],
  );

export const skipGuide = (page, game) =>
  page.evaluate((name) => localStorage.setItem(`parlour.guide.${name}`, true), game);

/** Makes a table without the form, and opens it. The die rolls itself, unless a setting has been stored. */
export async function sitDown(page, table) {
  if (page.url() === 'about:blank') await page.goto('/');
  await page.evaluate(() => (localStorage['parlour.prefs'] ??= '{"die": "auto"}'));
  await skipGuide(page, table.game);
  const seed = table.seats.some(({ kind }) => kind === 'invited') ? undefined : 1;
  const { id } = await api(page, 'tables', { pace_ms: 0, seed, ...table });
  await page.goto(`/t/${id}`);
  await expect(board(page)).toBeVisible();
  return id;
}

export const viewOf = async (page, id) => (await api(page, `tables/${id}`)).view;
export const board = (page) => page.getByRole('application');
export const headline = (page) => page.locator('.status h2');
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const column = (page, number) => page.getByRole('button', { name: `Column ${number},` });
export const tokens = (page) => page.locator('.board .token');

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Presses, moves and releases the mouse; `whileHeld` runs before the release. */
export async function drag(page, from, to, whileHeld) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await whileHeld?.();
  await page.mouse.up();
}

/** Real touches: each finger is a pair of points, from and to. */
export async function swipe(page, ...fingers) {
  const input = await page.context().newCDPSession(page);
  for (const share of [0, 0.3, 0.6, 1]) {
    const touchPoints = fingers.map(([from, to], id) => ({
      id,
      x: from.x + share * (to.x - from.x),
      y: from.y + share * (to.y - from.y),
    }));
    await input.send('Input.dispatchTouchEvent', { type: share ? 'touchMove' : 'touchStart', touchPoints });
  }
  await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/** Two taps a tenth of a second apart by their own time stamps, however slow the machine. `between` runs after the first. */
export async function doubleTap(page, point, between) {
  const input = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const touch = (type, touchPoints, after) =>
    input.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: start + after });
  await touch('touchStart', [point], 0);
  await touch('touchEnd', [], 0.05);
  await between();
  await touch('touchStart', [point], 0.15);
  await touch('touchEnd', [], 0.2);
}

/** Plays Four-in-a-Row columns at one screen, waiting for each token. */
export async function dropAll(page, columns) {
  let count = await tokens(page).count();
  for (const number of columns) {
    await column(page, number).click();
    await expect(tokens(page)).toHaveCount(++count);
  }
}

export const racked = (page, tile) =>
  page
    .locator('.rack')
    .getByRole('button', { name: tile.replace('-', ' ') })
    .first();
export const laid = (page) => page.locator('.laid');

/** Places a Qwirkle tile with two clicks. */
export async function place(page, action) {
  const [tile, cell] = action.split('@');
  await racked(page, tile).click();
  await button(page, `Place at ${cell}`).click();
  await expect(
    board(page).getByRole('img', { name: `${tile.replace('-', ' ')} at ${cell}`, exact: true }),
  ).toBeVisible();
}

export const pieceOn = (page, square) => page.getByRole('button', { name: new RegExp(` on ${square}$`) });

/** Makes a Chickapig move by clicks, and waits until the piece has left its square. */
export async function slide(page, move) {
  const [from, to] = move.split('-');
  await pieceOn(page, from).click();
  await button(page, `Move to ${to}`).click();
  await expect(pieceOn(page, from)).toHaveCount(0);
}
