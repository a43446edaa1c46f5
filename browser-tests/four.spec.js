import {
  ANN,
  BEN,
  PHONE,
  api,
  board,
  button,
  centreOf,
  column,
  computer,
  drag,
  dropAll,
  expect,
  headline,
  sitDown,
  swipe,
  test,
  tokens,
  viewOf,
} from './support.js';

const SHARED = { game: 'four', seats: [ANN, BEN] };

test('a whole game, from the front door to the replay, the export and the import', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('link', { name: 'Play Four-in-a-Row' }).click();
  await page.getByLabel('One screen').check();
  await page.getByLabel('Seat 1 name').fill('Ann');
  await page.getByLabel('Seat 2 name').fill('<b>Ben</b>');
  await button(page, 'Start the game').click();

  await dropAll(page, '4455667');
  await expect(headline(page)).toHaveText('Ann wins');
  await expect(page.locator('.winning')).toHaveCount(4);
  await expect(page.getByRole('log')).toContainText('<b>Ben</b> dropped a token in column 6.');
  await expect(page.locator('.player').last()).toHaveText('<b>Ben</b>');

  await button(page, 'Go to the start').click();
  await expect(tokens(page)).toHaveCount(0);
  await page.getByRole('list', { name: 'Moves' }).getByRole('button').nth(2).click();
  await expect(tokens(page)).toHaveCount(3);
  await page.keyboard.press(']');
  await expect(tokens(page)).toHaveCount(4);

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
  await page.getByRole('link', { name: 'Games' }).click();
  await expect(page.locator('.game-list')).toContainText('Ann won');
  await page
    .getByLabel('Import')
    .setInputFiles({ name: 'notes.json', mimeType: 'text/plain', buffer: Buffer.from('hello') });
  await expect(page.getByRole('alert')).toHaveText(
    /^This file is not a Parlour record, .* made by Export\.$/,
  );
  await page.getByLabel('Import').setInputFiles(await download.path());
  await expect(tokens(page)).toHaveCount(7);
});

test('a token is dragged across the top, and falls behind the face when it is let go', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  const id = await sitDown(page, SHARED);
  await page.evaluate(() =>
    addEventListener('animationstart', (event) => (window[event.animationName] = true)),
  );
  const waiting = page.locator('.carried');
  const from = await centreOf(waiting);
  const to = { x: (await centreOf(column(page, 7))).x, y: from.y };

  await drag(page, from, to, async () => {
    await expect.poll(async () => (await centreOf(waiting)).x).toBeCloseTo(to.x, -1);
    await expect(tokens(page)).toHaveCount(0);
  });

  await page.waitForFunction(() => window.fall);
  expect((await viewOf(page, id)).history).toEqual(['7']);
  await expect(page.locator('.tokens ~ .upright')).toBeVisible();
});

test('a finger drags the token down onto a column', async ({ visitor }) => {
  const page = await visitor(PHONE);
  const id = await sitDown(page, SHARED);
  for (const [count, number] of [4, 3].entries()) {
    await swipe(page, [await centreOf(page.locator('.carried')), await centreOf(column(page, number))]);
    await expect(tokens(page)).toHaveCount(count + 1);
  }
  expect((await viewOf(page, id)).history).toEqual(['4', '3']);
});

test('Random play stops for any question', async ({ page }) => {
  await sitDown(page, { ...SHARED, options: { width: 16, height: 16, connect: 8 }, from: '1' });
  for (const question of ['Reset', 'Resign']) {
    await button(page, 'Random play').click();
    await expect(button(page, 'Stop')).toBeVisible();
    await button(page, question).click();
    await expect(page.locator('.tools')).toContainText('Random play');
    await button(page, 'Close').click();
  }
});

test('keys alone play, a full column is refused with the reason, and Retract undoes a move', async ({
  page,
}) => {
  const id = await sitDown(page, { ...SHARED, from: '11111' });
  await board(page).focus();
  await page.keyboard.press('1');
  await expect(tokens(page)).toHaveCount(6);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('full');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowDown');
  await expect(tokens(page)).toHaveCount(7);
  expect((await viewOf(page, id)).history.at(-1)).toBe('2');

  await button(page, 'Retract').click();
  await expect(tokens(page)).toHaveCount(6);
  await sitDown(page, { ...SHARED, from: '44', takebacks: false });
  await expect(button(page, 'Retract')).toHaveCount(0);
});

test('the pickers change the board, Random play fills it, and Reset clears it', async ({ page }) => {
  await sitDown(page, { game: 'four', seats: [ANN, computer('random')] });
  await button(page, 'Colours and size').click();
  await page.getByLabel('Board', { exact: true }).fill('#008000');
  await expect(page.locator('.grid-face').first()).toHaveCSS('fill', 'rgb(0, 128, 0)');
  await page.getByLabel('Columns').fill('3');
  await page.getByLabel('Rows').fill('3');
  await button(page, 'New game on this board').click();
  await expect(page.getByRole('alert')).toContainText('does not fit');
  await page.getByLabel('Tokens in a winning line').fill('3');
  await button(page, 'New game on this board').click();
  await expect(board(page).getByRole('button')).toHaveCount(3);

  await button(page, 'Random play').click();
  await expect(page.locator('.status.over')).toBeVisible();
  await expect(button(page, 'Random play')).toHaveCount(0);
  await button(page, 'Reset').click();
  await button(page, 'Start again').click();
  await expect(tokens(page)).toHaveCount(0);
  expect((await api(page, 'tables')).tables).toHaveLength(3);
  expect((await api(page, 'tables')).tables[0].options).toEqual({ width: 3, height: 3, connect: 3 });
});

test('the winning rings have a dark edge, so that they show on a pale board', async ({ page }) => {
  await sitDown(page, { ...SHARED, from: '121212' });
  await dropAll(page, '1');
  const ring = page.locator('.winning').first().locator('circle');
  await expect(ring.first()).toHaveCSS('stroke', 'rgb(47, 35, 27)');
  await expect(ring.last()).toHaveCSS('stroke', 'rgb(255, 255, 255)');
});

test('thousands of random games add up', async ({ page }) => {
  await sitDown(page, SHARED);
  await button(page, 'Play 1,000 games').click();
  await expect(page.getByRole('status')).toContainText('1,000 games');
  await button(page, 'Play 1,000 more').click();
  await expect(page.getByRole('status')).toContainText('2,000 games');
  const bars = await page.locator('.lengths title').allTextContents();
  expect(bars.reduce((sum, bar) => sum + parseInt(bar.split(': ')[1]), 0)).toBe(2000);
});

test('with the server down, the buttons beside the board say so @server', async ({ page, server }) => {
  await sitDown(page, SHARED);
  await server.kill();
  await button(page, 'Play 1,000 games').click();
  await expect(page.getByRole('dialog')).toContainText('cannot be reached');
  await button(page, 'Close').click();
  await button(page, 'Colours and size').click();
  await button(page, 'New game on this board').click();
  await expect(page.getByRole('dialog')).toContainText('cannot be reached');
});

test('two computers play while a person watches, pauses and hurries them', async ({ page }) => {
  await sitDown(page, { game: 'four', seats: [computer('easy'), computer('random')], pace_ms: 5000 });
  await button(page, 'Pause').click();
  await expect(headline(page)).toHaveText('Paused');
  await button(page, 'Pace').click();
  await page.getByLabel('Instant').click();
  await expect(page.getByLabel('Instant')).toBeChecked();
  await button(page, 'Close').click();
  await button(page, 'Resume').click();
  await expect(page.locator('.status.over')).toBeVisible();
});
