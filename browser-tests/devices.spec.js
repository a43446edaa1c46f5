import { confirm, drop, inDialog, meet, status } from './friends.js';
import { ANN, BEN, PHONE, api, button, expect, headline, sitDown, test } from './support.js';

const gamesOf = async (page) => (await api(page, 'tables')).tables.map(({ id }) => id).sort();

test('a watcher links their device by a code, plays their turn, and is unlinked @server', async ({
  page,
  visitor,
}) => {
  const [friend, phone] = [await visitor(), await visitor({ ...PHONE, userAgent: 'iPhone Safari' })];
  const id = await meet(page, friend);
  const own = await sitDown(phone, { game: 'four', seats: [ANN, BEN] });
  await page.getByRole('link', { name: 'Games' }).click();
  await page.getByRole('link', { name: 'Devices' }).click();
  await button(page, 'Show a code').click();
  await expect(page.getByAltText('QR code')).not.toHaveJSProperty('naturalWidth', 0);
  const code = await page.getByLabel('Code for your other device').textContent();

  await phone.goto(`/t/${id}`);
  await expect(status(phone)).toContainText('You are watching.');
  await button(phone, 'Is this your game?').tap();
  await phone.getByLabel('Code').fill('2222-2222');
  await phone.getByLabel('Code').press('Enter');
  await expect(phone.getByRole('dialog')).toContainText('wrong, used or too old');
  await phone.getByLabel('Code').fill(` ${code.toLowerCase()} `);
  await phone.getByLabel('Code').press('Enter');
  await inDialog(phone, 'Done').click();
  await drop(phone, 4);
  await expect(headline(friend)).toHaveText('Your turn');
  expect(await gamesOf(page)).toEqual([id, own].sort());

  await expect(page.getByRole('status')).toHaveText('Safari on iPhone is now linked.');
  await button(page.getByRole('listitem').filter({ hasText: 'iPhone' }), 'Unlink').click();
  await inDialog(page, 'Unlink').click();
  await expect(status(phone)).toContainText('You are watching.');
  expect(await gamesOf(phone)).toEqual([]);
  expect(await gamesOf(page)).toHaveLength(2);
});

test('a recovery link asks before it links, and stops working when it is switched off @server', async ({
  page,
  visitor,
}) => {
  const id = await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await page.goto('/devices');
  await button(page, 'Make a recovery link').click();
  const link = await page.getByLabel('Recovery link').inputValue();

  const fresh = await visitor();
  await fresh.goto(link);
  await inDialog(fresh, 'Not now').click();
  expect(fresh.url()).not.toContain('link');
  expect(await gamesOf(fresh)).toEqual([]);
  await fresh.goto(link);
  await inDialog(fresh, 'Link this device').click();
  await inDialog(fresh, 'Done').click();
  await expect(fresh.locator('.game-list a')).toHaveAttribute('href', `/t/${id}`);

  await confirm(page, 'Switch off');
  await expect(button(page, 'Make a recovery link')).toBeVisible();
  const stranger = await visitor();
  await stranger.goto(link);
  await inDialog(stranger, 'Link this device').click();
  await expect(stranger.getByRole('dialog')).toContainText('wrong, used or too old');
});

test('whatever would lose a way back to the games says so first @server', async ({ page, visitor }) => {
  await page.goto('/devices');
  await button(page, 'Make a recovery link').click();
  const link = await page.getByLabel('Recovery link').inputValue();
  await expect(page.getByText('Your only device')).toBeVisible();
  await expect(button(page, 'Unlink')).toHaveCount(0);
  await page.reload();
  await button(page, 'Replace the recovery link').click();
  await expect(page.getByRole('dialog')).toContainText('stops working');
  await inDialog(page, 'Keep it').click();

  const second = await visitor();
  await second.goto(link);
  await inDialog(second, 'Link this device').click();
  await button(page, 'Unlink').last().click();
  await expect(page.getByRole('dialog')).toContainText(
    'It has seen your recovery link, so that stops working too.',
  );
});

test("a seat outlasts the script's storage, also if the server is slow to wake @server", async ({ page }) => {
  await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await expect
    .poll(async () => (await page.context().cookies()).map(({ httpOnly }) => httpOnly))
    .toEqual([true]);
  await page.evaluate(() => localStorage.clear());
  await page.route('**/api/key', (route) => route.fulfill({ status: 502 }), { times: 1 });
  await page.reload();
  await expect(headline(page)).toHaveText('Ann, your turn');
});
