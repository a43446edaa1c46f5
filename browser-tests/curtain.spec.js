// Nothing that the last player does by habit or by accident shows the next one's tiles.

import { ANN, BEN, PHONE, button, computer, expect, headline, laid, sitDown, test } from './support.js';

const deal = (...colours) =>
  colours
    .flatMap((colour) =>
      ['star', 'circle', 'square', 'star', 'circle', 'diamond'].map((shape) => `draw:${colour}-${shape}`),
    )
    .join(' ');
const TABLE = { game: 'qwirkle', options: { powerups: 0 }, seats: [ANN, BEN], from: deal('red', 'green') };
const MID_TURN = { ...TABLE, from: `${TABLE.from} red-star@0,0` };
const rack = (page) => page.locator('.racked');
const show = (page) => button(page, 'Show my tiles');

/** Looking back is answered after whatever was sent before it. */
async function expectNoHand(page) {
  await button(page, 'Step back').click();
  await expect(headline(page)).toHaveText('An earlier position');
  await button(page, 'Go to the end').click();
  await expect(show(page)).toBeEnabled();
  await expect(rack(page)).toHaveCount(0);
}

test('D and then Enter, however late, leave the curtain down, and T lifts it', async ({ page }) => {
  await sitDown(page, MID_TURN);
  await page.keyboard.press('t');
  await expect(rack(page)).toHaveCount(5);
  await page.keyboard.press('d');
  await expect(headline(page)).toHaveText('Ben, your turn');
  await expect(show(page)).toBeEnabled();
  for (const key of ['Enter', ' ', 'd']) await page.keyboard.press(key);
  await expectNoHand(page);
  await page.keyboard.press('t');
  await expect(rack(page)).toHaveCount(6);
});

for (const [name, device] of Object.entries({
  'a phone': PHONE,
  'a phone held sideways': { ...PHONE, viewport: { width: 700, height: 360 } },
  'a desktop': { viewport: { width: 1280, height: 800 } },
})) {
  test(`on ${name} the curtain's button is not where Done was`, async ({ visitor }) => {
    const page = await visitor(device);
    await sitDown(page, MID_TURN);
    await show(page).click();
    const done = await button(page, 'Done +1').boundingBox();
    await button(page, 'Done +1').click();
    await expect(show(page)).toBeEnabled();
    const { x, y, width, height } = await show(page).boundingBox();
    expect(x + width <= done.x || y + height <= done.y).toBe(true);
  });
}

test("the curtain's button takes no tap in the moment that it falls", async ({ page }) => {
  await page.clock.install();
  await sitDown(page, MID_TURN);
  await show(page).click();
  await expect(laid(page)).toHaveCount(1);
  await expect(rack(page)).toHaveCount(5);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  await page.keyboard.press('d');
  await expect.poll(() => page.clock.runFor(16).then(() => show(page).count())).toBe(1);
  await page.clock.runFor(500);
  await expect(show(page)).toBeDisabled();
  await page.clock.resume();
  await expect(show(page)).toBeEnabled();
});

test('whoever leaves does not see the hand of the one who stays', async ({ page }) => {
  const seats = [ANN, BEN, computer('easy')];
  await sitDown(page, { ...TABLE, seats, from: deal('red', 'green', 'blue') });
  await show(page).click();
  await button(page, 'Leave').click();
  await button(page.getByRole('dialog'), 'Leave').click();
  await expect(page.locator('.curtain')).toContainText('Pass the screen to Ben');
  await expectNoHand(page);
  await show(page).click();
  await expect(rack(page)).toHaveCount(6);
});
