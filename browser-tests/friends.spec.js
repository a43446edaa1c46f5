import { INVITED, confirm, drop, inDialog, join, meet, notices } from './friends.js';
import { ANN, PHONE, button, expect, headline, sitDown, test } from './support.js';

const people = (page) => page.getByRole('region', { name: 'People you have played' }).getByRole('listitem');
const card = (page, name) => page.locator('.player', { hasText: name });

async function challenge(page, name) {
  await page.goto('/');
  await button(page, `Challenge ${name}`).click();
  await page.getByRole('dialog').getByRole('link', { name: 'Four-in-a-Row' }).click();
  await page.getByLabel('Seat 1 name').fill('Ann');
  await button(page, 'Send the challenge').click();
}

test('a challenge can be declined, and its sender blocked @server', async ({ page, visitor }) => {
  const friend = await visitor();
  await meet(page, friend);
  await confirm(friend, 'Resign');
  await expect(headline(page)).toHaveText('You win!');
  await challenge(page, 'Ben');
  await friend.goto('/');
  await friend.getByRole('link', { name: 'Challenge' }).click();
  await expect(friend.locator('.invitation')).toContainText('Ann challenges you to Four-in-a-Row');
  await button(friend, 'Decline').click();
  await expect(notices(page)).toContainText('Ben declined the challenge.');

  await confirm(friend, 'Block Ann', 'Block');
  await expect(people(friend)).toContainText(['Blocked']);
  await challenge(page, 'Ben');
  await expect(page.getByRole('alert')).toContainText('not taking new games');
  await confirm(friend, 'Unblock Ann', 'Unblock');
  await expect(people(friend)).toContainText(['Ann leads 1–0']);
  await button(page, 'Send the challenge').click();
  await expect(friend.locator('.badge')).toHaveText('Challenge');
});

test('a reaction shows until it is muted, and time is given, clear of the navigation @server', async ({
  page,
  visitor,
}) => {
  const friend = await visitor(PHONE);
  await meet(page, friend, { clock: { initial_ms: 3_600_000 } });
  await confirm(page, 'Say…', 'Good move');
  await expect(card(friend, 'Ann')).toContainText('Good move');
  await button(friend, 'Say…').click();
  await friend.getByLabel('Mute the others').check();
  await inDialog(friend, 'Oops').click();
  await expect(card(page, 'Ben')).toContainText('Oops');
  await expect(card(friend, 'Ann')).toContainText('Connected');

  await button(page, 'Give Ben 6 minutes').click();
  await expect(card(friend, 'Ben').getByRole('timer')).toHaveText('1h 6m');
  await expect(notices(friend)).toContainText('Ann has given you 6 minutes more.');
  for (const viewport of [PHONE.viewport, { width: 740, height: 360 }, { width: 1100, height: 720 }]) {
    await friend.setViewportSize(viewport);
    await friend.evaluate(() => scrollTo(0, 0));
    const [notice, clock] = [await notices(friend).boundingBox(), await card(friend, 'Ben').boundingBox()];
    expect(notice.y).toBeGreaterThanOrEqual(clock.y + clock.height);
  }
  await drop(page, 4);
  await expect(notices(friend)).toBeEmpty();
});

test('colour and score last through a rematch that is called off, and namesakes are told apart @server', async ({
  page,
  visitor,
}) => {
  const friend = await visitor();
  const id = await sitDown(page, { game: 'four', seats: [ANN, INVITED] });
  await join(friend, `/t/${id}`, 'Ann');
  const colour = () =>
    card(page, 'Ann 2')
      .locator('.emblem')
      .evaluate((emblem) => getComputedStyle(emblem).color);
  const first = await colour();
  await confirm(friend, 'Resign');
  for (const isLast of [false, true]) {
    await button(page, 'Rematch').click();
    await button(friend, 'Accept').click();
    await expect(headline(page)).toHaveText('Ann 2 to play');
    await expect(page.locator('.series')).toContainText(/Ann 2 0\s*Ann 1/);
    expect(await colour()).toBe(first);
    if (!isLast) await confirm(page, 'Call off');
  }
  await confirm(page, 'Resign');
  await friend.goto('/games');
  await friend
    .getByRole('button', { name: /^Delete/ })
    .first()
    .click();
  await inDialog(friend, 'Delete').click();
  await expect(page.getByRole('link', { name: 'New game' })).toBeVisible();
  await expect(button(page, 'Rematch')).toHaveCount(0);
});
