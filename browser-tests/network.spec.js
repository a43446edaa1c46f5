import { confirm, drop, meet, notices, status } from './friends.js';
import { button, column, expect, headline, test, tokens, viewOf } from './support.js';

const CLOCKED = { clock: { initial_ms: 3_600_000 } };

/** A socket that is used while `isCut` looks open and never carries anything again, as after a tunnel. */
async function lineOf(page) {
  const line = { isCut: false };
  await page.routeWebSocket(/socket$/, (socket) => {
    const server = socket.connectToServer();
    let isDead = false;
    socket.onMessage((message) => (isDead ||= line.isCut) || server.send(message));
    server.onMessage((message) => (isDead ||= line.isCut) || socket.send(message));
  });
  return line;
}

test('a silent break shows within three seconds, to both, and the move is played once after it @server', async ({
  page,
  visitor,
}) => {
  const [line, friend] = [await lineOf(page), await visitor()];
  await page.clock.install();
  const id = await meet(page, friend, CLOCKED);
  await drop(page, 4);
  await drop(friend, 4);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  await expect(async () => {
    await page.clock.runFor(20);
    expect(await headline(page).textContent()).toBe('Your turn');
  }).toPass();

  line.isCut = true;
  await column(page, 5).click();
  await page.clock.runFor(150);
  await expect(status(page)).toHaveText('Sending…Column 5');
  await expect(page.locator('.board .suggested')).toBeVisible();
  await page.clock.runFor(2850);
  await expect(status(page)).toHaveText(/^Offline.*move will be sent.*Your clock is still running/);
  await expect(status(friend)).toContainText('Ann is not connected, and their clock is running.');

  await column(page, 6).click();
  line.isCut = false;
  await page.clock.resume();
  await expect(headline(friend)).toHaveText('Your turn');
  await expect(headline(page)).toHaveText('Ben to play');
  expect((await viewOf(page, id)).history).toEqual(['4', '4', '5']);
});

test('an unsent move shows in the list and outlasts a reload, and if it comes too late the page says so @server', async ({
  page,
  visitor,
}) => {
  const [line, friend] = [await lineOf(page), await visitor()];
  page.on('dialog', (warning) => warning.accept());
  const id = await meet(page, friend);
  await expect(headline(page)).toHaveText('Your turn');
  line.isCut = true;
  await column(page, 4).click();
  await page.goto('/');
  await expect(page.locator('.badge')).toHaveText('Move not sent');
  line.isCut = false;
  await page.goto(`/t/${id}`);
  await drop(friend, 3);

  await expect(headline(page)).toHaveText('Your turn');
  line.isCut = true;
  await column(page, 5).click();
  await confirm(friend, 'Resign');
  await expect(headline(friend)).toHaveText('Ann wins');
  line.isCut = false;
  await expect(notices(page)).toContainText('Your move was not played.');
  await expect(tokens(page)).toHaveCount(2);
  await button(page, 'OK').click();
  await page.reload();
  await expect(headline(page)).toHaveText('You win!');
  await expect(notices(page)).toBeEmpty();
});

test('an unsent move that has been played meanwhile is not reported as refused @server', async ({
  page,
  visitor,
}) => {
  const [line, friend] = [await lineOf(page), await visitor()];
  const id = await meet(page, friend);
  await expect(headline(page)).toHaveText('Your turn');
  line.isCut = true;
  await column(page, 4).click();
  const phone = await visitor({ storageState: await page.context().storageState() });
  await phone.addInitScript(() => localStorage.removeItem('parlour.unsent'));
  await phone.goto(`/t/${id}`);
  await drop(phone, 4);
  await drop(friend, 3);
  line.isCut = false;
  await expect(tokens(page)).toHaveCount(2);
  await expect(headline(page)).toHaveText('Your turn');
  await expect.poll(() => page.evaluate(() => localStorage.getItem('parlour.unsent'))).toBe('{}');
  await expect(notices(page)).toBeEmpty();
});

test('with the server down, a list says that it may be out of date, and Delete says why it fails @server', async ({
  page,
  visitor,
  server,
}) => {
  await meet(page, await visitor());
  await confirm(page, 'Resign');
  await page.getByRole('link', { name: 'Games' }).click();
  await expect(page.locator('.badge')).toHaveText('Lost');
  await server.kill();
  await expect(page.getByRole('alert')).toContainText('may be out of date');
  await confirm(page, 'Delete: Four-in-a-Row, Ann v Ben', 'Delete');
  await expect(page.getByRole('dialog')).toContainText('cannot be reached');
  await server.start();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(page.getByText('Every game that you play is kept here')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});
