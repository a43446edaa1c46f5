// What a newcomer learns from the screen.

import {
  ANN,
  BEN,
  PHONE,
  board,
  button,
  computer,
  expect,
  headline,
  pieceOn,
  sitDown,
  test,
} from './support.js';

test('set-up keeps a typed name, names fields by their labels, and does not carry Watch over', async ({
  page,
}) => {
  await page.goto('/new/four');
  await page.getByLabel('Seat 1 name').fill('Ann');
  for (const company of ['Watch', 'Online', 'One screen']) await page.getByLabel(company).click();
  await expect(page.getByLabel('Seat 1 name')).toHaveValue('Ann');

  await page.getByLabel('Watch').click();
  await page.getByText('Rule options').click();
  await page.getByLabel('Columns').fill('99');
  await button(page, 'Start the game').click();
  await expect(page.getByRole('alert')).toContainText('“Columns” must be');
  await page.getByLabel('Columns').fill('7');
  await page.getByLabel('Tokens in a winning line').fill('8');
  await button(page, 'Start the game').click();
  await expect(page.getByRole('alert')).toContainText('“Tokens in a winning line” can be 7');
  await page.getByLabel('Tokens in a winning line').fill('4');
  await button(page, 'Start the game').click();
  await expect(board(page)).toBeVisible();
  await page.goto('/new/four');
  await expect(page.getByLabel('Computer', { exact: true })).toBeChecked();

  await page.getByLabel('Online').click();
  await page.getByLabel('Seat 1', { exact: true }).selectOption('invited');
  await button(page, 'Get the link').click();
  await expect(board(page)).toBeVisible();
  await page.goto('/new/four?with=online');
  await expect(page.getByLabel('Seat 1', { exact: true })).toHaveValue('here');
});

test('the table and its rules state the options in force', async ({ page }) => {
  await sitDown(page, { game: 'four', options: { connect: 5 }, seats: [ANN, BEN] });
  await expect(page.locator('.status')).toContainText('Line up 5');
  await expect(page.getByLabel('Options at this table')).toHaveText('Tokens in a winning line: 5');
  await button(page, 'Rules').click();
  await expect(page.getByRole('dialog')).toContainText('Line up 5 of yours');
});

test("seat 2's refusals name the direction as it sees it, and leave the piece in view", async ({ page }) => {
  await sitDown(page, { game: 'chickapig', seats: [computer('easy'), ANN], from: 'roll:1 b1-a1 roll:2' });
  await pieceOn(page, 'f14').click();
  await button(page, 'Move up').click();
  await expect(page.getByRole('alert')).toContainText('cannot move up');
  const [refusal, piece] = [
    await page.getByRole('alert').boundingBox(),
    await pieceOn(page, 'f13').boundingBox(),
  ];
  expect(refusal.y + refusal.height).toBeLessThan(piece.y);
});

for (const viewport of [
  { width: 844, height: 390 },
  { width: 320, height: 568 },
]) {
  test(`every table fits ${viewport.width} by ${viewport.height}`, async ({ visitor }) => {
    const page = await visitor({ ...PHONE, viewport });
    const seats = [{ kind: 'here', name: 'Wilhelmina Wolfeschlegel' }, computer('easy')];
    const clock = { initial_ms: 1_800_000, increment_ms: 0 };
    for (const [table, controls] of [
      [{ game: 'four', options: { width: 4, height: 16 } }, '.carried'],
      [{ game: 'chickapig' }, '.pad'],
      [
        { game: 'qwirkle', seats: [...seats, computer('easy'), computer('easy')] },
        '.rack, .turn-buttons .primary',
      ],
    ]) {
      await sitDown(page, { seats, clock, ...table });
      await expect(headline(page)).toHaveText('Your turn');
      for (const part of await page.locator(`.board, .players, .status, ${controls}`).all()) {
        await expect(part).toBeInViewport({ ratio: 0.99 });
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    }
  });
}
