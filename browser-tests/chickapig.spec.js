import {
  ANN,
  BEN,
  PHONE,
  api,
  button,
  centreOf,
  computer,
  drag,
  expect,
  headline,
  pieceOn,
  sitDown,
  slide,
  swipe,
  test,
  viewOf,
} from './support.js';

const ROLLED_SIX = { game: 'chickapig', seats: [ANN, BEN], from: 'roll:6' };
const movesLeft = (page) => page.locator('.moves-left b');

test('a whole game against the computer', async ({ page }) => {
  const id = await sitDown(page, { game: 'chickapig', seats: [ANN, computer('random')] });
  const listed = page.locator('.moves li:has(.seat-1) .notation span');
  let played = 0;
  while (!(await viewOf(page, id)).winners) {
    await expect(headline(page)).toHaveText('Your turn');
    for (const move of (await api(page, `tables/${id}/hint`, {})).actions) {
      await slide(page, move);
      await expect(listed).toHaveCount(++played);
    }
  }
  await expect(headline(page)).toHaveText('You win!');
  await expect(page.getByRole('img', { name: '6 of 6 chickapigs out' })).toBeVisible();
});

test('a picked piece shows its stops, and moves by drag and by keys', async ({ page }) => {
  const id = await sitDown(page, ROLLED_SIX);
  await expect(page.getByRole('img', { name: 'The die shows 6' })).toBeVisible();
  await expect(page.locator('.piece.free')).toHaveCount(10);
  await pieceOn(page, 'f1').click();
  await expect(page.getByRole('button', { name: 'Move to' })).toHaveCount(2);

  await drag(page, await centreOf(pieceOn(page, 'f1')), await centreOf(button(page, 'Move to h1')));
  await expect(movesLeft(page)).toHaveText('5 moves left');
  await page.keyboard.press('d');
  await expect(page.getByRole('alert')).toContainText('i1');
  await page.keyboard.press('w');
  await expect(page.getByRole('img', { name: '1 of 6 chickapigs out' })).toBeVisible();
  await page.keyboard.press('q');
  await page.keyboard.press('a');
  await expect(movesLeft(page)).toHaveText('3 moves left');
  expect((await viewOf(page, id)).history).toEqual(['roll:6', 'f1-h1', 'h1-h14', 'b1-a1']);
});

test('a tap on the piece that has just moved goes on with it, and one on a rival slides nothing', async ({
  page,
}) => {
  const id = await sitDown(page, ROLLED_SIX);
  await slide(page, 'b1-a1');
  await pieceOn(page, 'a1').click();
  await button(page, 'Move to c1').click();
  await expect(movesLeft(page)).toHaveText('4 moves left');

  // It stops on d13, against the rival's chickapig.
  await pieceOn(page, 'd1').click();
  await expect(button(page, 'Move to d13')).toBeVisible();
  await page.getByRole('img', { name: 'Ben: chickapig on d14' }).click();
  await expect(page.getByRole('alert')).toHaveText("That is Ben's chickapig.");
  expect((await viewOf(page, id)).history).toEqual(['roll:6', 'b1-a1', 'a1-c1']);
});

test('a person rolls their own die, until they switch that off', async ({ page }) => {
  await page.goto('/');
  await page.evaluate(() => localStorage.setItem('parlour.prefs', '{}'));
  const id = await sitDown(page, { ...ROLLED_SIX, from: 'roll:2' });
  const [die, rolls] = [button(page, 'Roll the die'), page.locator('.rolled')];
  await expect(page.locator('.status')).toContainText('Tap the die');
  await expect(page.locator('.rolled, .piece.free, [aria-label="The die shows 2"]')).toHaveCount(0);
  await die.click();
  await expect(page.getByRole('img', { name: 'The die shows 2' })).toBeVisible();
  await slide(page, 'f1-h1');
  await button(page, 'Takeback').click();
  await slide(page, 'f1-h1');
  await slide(page, 'h1-h14');

  await expect(die).toBeVisible();
  await expect(rolls).toHaveText(['2']);
  await expect(page.getByRole('log')).not.toContainText('Ben rolled');
  await page.keyboard.press(' ');
  await expect(page.getByRole('log')).toContainText(`Ben rolled ${(await viewOf(page, id)).roll}`);

  await page.reload();
  await button(page, 'Settings').click();
  await expect(die).toBeAttached();
  await page.getByLabel('It rolls itself').check();
  await expect(rolls).toHaveCount(2);
  await expect(die).toHaveCount(0);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a tap near a piece picks it, and a swipe or the pad moves it', async ({ page }) => {
    const id = await sitDown(page, ROLLED_SIX);
    const pig = await centreOf(pieceOn(page, 'm1'));
    await page.touchscreen.tap(pig.x + 14, pig.y - 16);
    await button(page, 'Move right').tap();
    await expect(movesLeft(page)).toHaveText('5 moves left');

    const corner = await centreOf(pieceOn(page, 'n1'));
    await swipe(page, [corner, { x: corner.x - 6, y: corner.y - 70 }]);
    await expect(movesLeft(page)).toHaveText('4 moves left');
    expect((await viewOf(page, id)).history).toEqual(['roll:6', 'm1-n1', 'n1-n14']);
  });
});
