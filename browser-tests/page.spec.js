import AxeBuilder from '@axe-core/playwright';
import { ANN, BEN, PHONE, button, computer, dropAll, expect, headline, sitDown, test } from './support.js';

/** Axe finds nothing serious, and nothing sticks out at the side. */
async function expectUsable(page, landmark) {
  await expect(page.locator(landmark).first()).toBeVisible();
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
  expect
    .soft(
      serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
      page.url(),
    )
    .toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, page.url()).toBeLessThanOrEqual(page.viewportSize().width);
}

for (const [name, device] of Object.entries({
  'a light desktop': {},
  'a dark phone': { ...PHONE, colorScheme: 'dark' },
})) {
  test.describe(name, () => {
    test.use(device);

    test('every screen passes axe and fits', async ({ page }) => {
      for (const game of ['chickapig', 'qwirkle']) {
        await sitDown(page, { game, seats: [computer('easy'), ANN] });
        await expect(headline(page)).toHaveText('Your turn');
        await expectUsable(page, '.moves');
      }
      await button(page, 'Rules').click();
      await expectUsable(page, '.prose');
      const id = await sitDown(page, {
        game: 'four',
        options: { width: 5, height: 4 },
        seats: [ANN, BEN],
        from: '121212',
      });
      await dropAll(page, '1');
      await expectUsable(page, '.finish');

      const screens = {
        '/': '.game-list',
        '/new/qwirkle': '.chairs',
        '/games': '.game-list',
        [`/review/${id}`]: '.comment',
        '/analysis/33?width=5&height=4': '.candidate',
        '/analysis/chickapig?moves=roll:3': '.candidate',
        '/analysis/chickapig?edit=1': '.board',
        '/analysis/qwirkle': '.cursor',
        '/score': '.keep-score',
        '/about': '.colophon',
        '/puzzles': '.grade',
        '/puzzle/four-easy-1': '.board',
      };
      for (const [address, landmark] of Object.entries(screens)) {
        await page.goto(address);
        await expectUsable(page, landmark);
      }
    });

    test('the screens about other people and devices pass axe and fit @server', async ({ page }) => {
      await sitDown(page, { game: 'four', seats: [ANN, { kind: 'invited' }] });
      await expectUsable(page, '.invitation');
      await page.goto('/devices');
      await button(page, 'Make a recovery link').click();
      await button(page, 'Show a code').click();
      await expectUsable(page, '.code');
      await page.goto('/#link=2222-2222');
      await expectUsable(page, 'dialog');
    });
  });
}

test('a first visit, straight to a table, is small and asks no other host @server', async ({
  page,
  visitor,
  baseURL,
}) => {
  const id = await sitDown(page, { game: 'qwirkle', seats: [ANN, { kind: 'invited' }] });
  for (const [address, landmark, limit] of [
    ['/', '.box', 100_000],
    [`/t/${id}`, '.power-up', 150_000],
  ]) {
    const guest = await visitor();
    const requests = [];
    guest.on('request', (request) => requests.push(request));
    await guest.goto(address);
    await expect(guest.locator(landmark).first()).toBeAttached();

    const sizes = await Promise.all(requests.map((request) => request.sizes()));
    const bytes = sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0);
    console.log(`${address}: ${bytes} bytes in ${requests.length} requests`);
    expect(bytes).toBeLessThan(limit);
    expect(new Set(requests.map((request) => new URL(request.url()).origin))).toEqual(
      new Set([new URL(baseURL).origin]),
    );
  }
});

test('settings apply at once and are remembered', async ({ page }) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.sounded = true;
      start.call(this, when);
    };
  });
  await sitDown(page, { game: 'qwirkle', seats: [computer('easy'), ANN] });
  await expect(headline(page)).toHaveText('Your turn');
  const initial = page.locator('.rack .initial').first();
  await expect(initial).toBeHidden();
  expect(await page.evaluate(() => window.sounded)).toBeUndefined();

  await button(page, 'Settings').click();
  for (const choice of ['Dark', 'Colour-blind', 'On']) await page.getByLabel(choice, { exact: true }).check();
  await page.waitForFunction(() => window.sounded);
  await page.reload();
  await expect(initial).toBeVisible();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
