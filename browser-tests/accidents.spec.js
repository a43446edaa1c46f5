// No move by accident: the board keeps still, and a slip of the finger or of a key plays nothing.

import {
  ANN,
  BEN,
  PHONE,
  board,
  button,
  centreOf,
  column,
  computer,
  doubleTap,
  dropAll,
  expect,
  headline,
  pieceOn,
  place,
  sitDown,
  swipe,
  test,
  tokens,
  viewOf,
} from './support.js';

const SHARED = { game: 'four', seats: [ANN, BEN] };
const historyOf = async (page, id) => (await viewOf(page, id)).history;

/** Ann, on `page`, against a friend on another screen. */
async function playFriend(page, visitor) {
  const id = await sitDown(page, { game: 'four', seats: [ANN, { kind: 'invited' }] });
  const friend = await visitor();
  await friend.goto(`/t/${id}`);
  await button(friend, 'Take a seat').click();
  await expect(headline(page)).toHaveText('Your turn');
  return [id, friend];
}

test.describe('on a phone', () => {
  test.use(PHONE);

  test('an offer is in view and shifts nothing, and a double tap on it plays nothing @server', async ({
    page,
    visitor,
  }) => {
    const [id, friend] = await playFriend(page, visitor);
    const resting = await board(page).boundingBox();
    await dropAll(page, '4');
    await expect(headline(friend)).toHaveText('Your turn');
    await dropAll(friend, '3');
    await button(friend, 'Retract').click();
    await expect(button(page, 'Decline')).toBeVisible();
    expect(await board(page).boundingBox()).toEqual(resting);

    await page.setViewportSize({ width: 360, height: 400 });
    await page.evaluate((top) => scrollTo(0, top), resting.y + 60);
    await expect(button(page, 'Decline')).toBeInViewport({ ratio: 1 });
    await doubleTap(page, await centreOf(button(page, 'Decline')), () =>
      expect(page.locator('.notice')).toHaveCount(0),
    );
    await dropAll(page, '1');
    expect(await historyOf(page, id)).toEqual(['4', '3', '1']);
  });

  test('a double tap drops one token, and a swipe drops none', async ({ page }) => {
    const id = await sitDown(page, SHARED);
    await doubleTap(page, await centreOf(column(page, 2)), () => expect(tokens(page)).toHaveCount(1));
    const { x, y } = await centreOf(column(page, 5));
    await swipe(page, [
      { x, y },
      { x: x + 60, y: y - 10 },
    ]);
    await swipe(page, [
      { x, y: y + 60 },
      { x, y: y - 60 },
    ]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await dropAll(page, '7');
    expect(await historyOf(page, id)).toEqual(['2', '7']);
  });

  test('a swipe far from the picked chickapig scrolls', async ({ page }) => {
    const id = await sitDown(page, { game: 'chickapig', seats: [ANN, BEN], from: 'roll:6' });
    await pieceOn(page, 'b1').tap();
    const { x, y } = await centreOf(board(page));
    await swipe(page, [
      { x, y },
      { x, y: y - 90 },
    ]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await button(page, 'Move left').click();
    await expect(pieceOn(page, 'a1')).toBeVisible();
    expect(await historyOf(page, id)).toEqual(['roll:6', 'b1-a1']);
  });

  test('the tap that closes a dialog presses nothing behind it', async ({ page }) => {
    const id = await sitDown(page, { ...SHARED, from: '44' });
    await button(page, 'Resign').tap();
    await expect(page.getByRole('dialog')).toBeVisible();
    const { x, y } = await centreOf(page.locator('.tools button', { hasText: 'Retract' }));
    await page.touchscreen.tap(x, y);
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await dropAll(page, '1');
    expect(await historyOf(page, id)).toEqual(['4', '4', '1']);
  });

  test("Qwirkle's board keeps its size through the curtain, a turn and the end", async ({ page }) => {
    const id = await sitDown(page, { game: 'qwirkle', seats: [ANN, BEN] });
    const resting = await board(page).boundingBox();
    // Playwright scrolls the page when it has to try a click again.
    await expect(button(page, 'Show my tiles')).toBeEnabled();
    await button(page, 'Show my tiles').click();
    await place(page, (await viewOf(page, id)).legal[0]);
    expect(await board(page).boundingBox()).toEqual(resting);
    await button(page, 'Resign').click();
    await button(page.getByRole('dialog'), 'Resign').click();
    await expect(page.locator('.status.over')).toBeVisible();
    expect(await board(page).boundingBox()).toEqual(resting);
  });
});

test('a double click and a held key drop one token, and Enter after Retract drops', async ({ page }) => {
  const id = await sitDown(page, SHARED);
  await column(page, 2).click();
  await expect(tokens(page)).toHaveCount(1);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.keyboard.down('5');
  await expect(tokens(page)).toHaveCount(2);
  await page.keyboard.down('5');
  await page.keyboard.up('5');
  await dropAll(page, '6');
  expect(await historyOf(page, id)).toEqual(['2', '5', '6']);

  for (const retract of [(it) => it.click(), (it) => it.press('Enter')]) {
    await retract(button(page, 'Retract'));
    await expect(tokens(page)).toHaveCount(2);
    await page.keyboard.press('Enter');
    await expect(tokens(page)).toHaveCount(3);
  }
});

test("the left arrow stays in the game during the computer's turn @server", async ({ page }) => {
  await sitDown(page, { game: 'four', seats: [ANN, computer('easy')], from: '444', pace_ms: 10_000 });
  const asked = [];
  page.on('request', (request) => asked.push(new URL(request.url()).pathname.split('/positions/')[1]));
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Home');
  await expect(tokens(page)).toHaveCount(0);
  expect(asked.filter(Boolean)).toEqual(['0']);
});

test('Random play asks first in a game with a friend @server', async ({ page, visitor }) => {
  const [id] = await playFriend(page, visitor);
  await button(page, 'Random play').click();
  await expect(page.getByRole('dialog')).toContainText('These moves count');
  expect(await historyOf(page, id)).toEqual([]);
  await button(page, 'Play at random').click();
  await expect(tokens(page)).toHaveCount(1);
});
