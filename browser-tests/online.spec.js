import { INVITED, drop, join } from './friends.js';
import { ANN, PHONE, button, column, computer, expect, headline, sitDown, test, tokens } from './support.js';

/** The page's time moves only with `window.frozenAt`, and `window.latestClocks` is what the server last said. */
const freezeTime = (page) =>
  page.addInitScript(() => {
    window.frozenAt = 0;
    performance.now = () => window.frozenAt;
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        this.addEventListener('message', ({ data }) => {
          window.latestClocks = JSON.parse(data).clocks ?? window.latestClocks;
        });
      }
    };
  });

test('a laptop and a phone: invitation, clocks, takeback, resignation and rematch @server', async ({
  page,
  visitor,
}) => {
  await page.goto('/');
  await page.getByRole('link', { name: 'Invite a friend to Four-in-a-Row' }).click();
  await page.getByLabel('Seat 1 name').fill('Ann');
  await page.getByText('Rule options').click();
  await page.getByLabel('Clock').selectOption('10+10');
  await button(page, 'Get the link').click();
  await expect(page.getByAltText('QR code')).not.toHaveJSProperty('naturalWidth', 0);

  const phone = await visitor(PHONE);
  await freezeTime(phone);
  await join(phone, await page.getByLabel('Link to this table').inputValue());
  await expect(page.locator('.player').last()).toContainText('BenConnected');
  await drop(page, 4);
  await expect(tokens(phone)).toHaveCount(1);
  const tappedAt = Date.now();
  await column(phone, 3).tap();
  await expect(tokens(phone)).toHaveCount(2);
  const left = await phone.evaluate(() => window.latestClocks.left_ms[0]);
  expect(600_000 - left).toBeLessThanOrEqual(Date.now() - tappedAt);
  await phone.evaluate((ms) => (window.frozenAt += ms), left - 592_500);
  await expect(phone.locator('.clock')).toHaveText(['9:53', '10:00']);

  await button(phone, 'Retract').tap();
  await expect(page.getByRole('alert')).toContainText('Ben asks');
  await button(page, 'Allow').click();
  await expect(tokens(phone)).toHaveCount(1);

  await button(phone, 'Resign').tap();
  await button(phone.getByRole('dialog'), 'Resign').tap();
  await expect(page.locator('.status')).toHaveText('You win!Ben resigned.');
  await button(page, 'Rematch').click();
  await button(phone, 'Accept').tap();
  await expect(headline(phone)).toHaveText('Your turn');
  await phone.goto('/');
  await expect(page.locator('.player').first()).toContainText('BenAway');
});

test('seats survive a reload and a killed server, and a move made meanwhile is played once @server', async ({
  page,
  visitor,
  server,
}) => {
  const id = await sitDown(page, { game: 'four', seats: [ANN, INVITED] });
  const friend = await visitor();
  await join(friend, `/t/${id}`);
  await drop(page, 4);
  await friend.reload();
  await drop(friend, 4);
  await expect(headline(page)).toHaveText('Your turn');

  await server.kill();
  await expect(headline(page)).toHaveText('Offline. Reconnecting…');
  await column(page, 5).click();
  await server.start();

  await drop(friend, 5);
  await expect(page.locator('.notation')).toHaveText(
    ['4', '4', '5', '5'].map((number) => `Column ${number}`),
  );
});

test('three play Qwirkle, and a watcher sees no hand @server', async ({ page, visitor }) => {
  const id = await sitDown(page, { game: 'qwirkle', seats: [computer('easy'), ANN, INVITED] });
  const [friend, watcher] = [await visitor(), await visitor()];
  await join(friend, `/t/${id}`);
  await watcher.goto(`/t/${id}`);

  await expect(headline(watcher)).toHaveText('Ann to play');
  await expect(watcher.locator('.laid').first()).toBeVisible();
  await expect(watcher.locator('.racked')).toHaveCount(0);
  await expect(friend.locator('.racked:disabled')).toHaveCount(6);
  await expect(page.locator('.racked:enabled')).toHaveCount(6);
  await expect(page.getByText('1 watching')).toBeVisible();
});

test("the owner's address carries on a game from the terminal @server", async ({ page, server }) => {
  server.run(['play', 'four', 'human', 'human', '--plain'], '4\n5\n');
  await page.goto(server.ownerUrl);
  await page.getByRole('link', { name: 'turn' }).click();
  await column(page, 3).click();
  await expect(tokens(page)).toHaveCount(3);
  expect(page.url()).not.toContain('owner');
});

test('a link to no table says so', async ({ page }) => {
  await page.goto('/t/nowhere');
  await expect(page.getByRole('main')).toContainText(/no .*table/i);
  await page.getByRole('link', { name: 'Back to the games' }).click();
  await expect(page.getByRole('link', { name: 'Play Qwirkle' })).toBeVisible();
});

test('a table whose socket never answers says so @server', async ({ page }) => {
  await sitDown(page, { game: 'four', seats: [ANN, { kind: 'invited' }] });
  await page.routeWebSocket(/socket$/, (socket) => socket.close());
  await page.reload();
  await expect(page.getByText('The table cannot be reached')).toBeVisible();
});
