import { INVITED, drop, inDialog, join, meet } from './friends.js';
import { PushService } from './push-service.js';
import { ANN, api, button, expect, headline, sitDown, test as base } from './support.js';

const rows = (page, heading) => page.getByRole('region', { name: heading }).getByRole('listitem');

/** The browser would ask its maker's push service, so the page is handed a subscription of ours. */
function standInForPushManager(subscription) {
  Object.defineProperty(Notification, 'permission', { value: 'granted' });
  Notification.requestPermission = async () => 'granted';
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    await window.subscribedWith(applicationServerKey);
    return subscription;
  };
}

/** The browser has no screen to show notifications on, so its worker lists them. */
function listNotifications() {
  self.shown = [];
  self.registration.showNotification = async (title, options) => self.shown.push({ title, ...options });
}

const test = base.extend({
  async service({ server }, use) {
    const service = new PushService();
    await service.start(server.home);
    await server.kill();
    server.env.SSL_CERT_FILE = service.certificate;
    await server.start(undefined, ['--push-service', service.host]);
    await use(service);
    service.stop();
    expect(service.faults).toEqual([]);
  },

  /** Makes a browser, with one page open, in which notifications are switched on as `when`. */
  async player({ browser, baseURL, service }, use) {
    const contexts = [];
    await use(async (when = 'Always') => {
      const [context, device] = [await browser.newContext({ baseURL }), service.addDevice()];
      contexts.push(context);
      await context.exposeFunction('subscribedWith', (key) => (device.serversKey = key));
      await context.addInitScript(standInForPushManager, device.subscription);
      const open = async (address) => {
        const page = await context.newPage();
        await page.goto(address);
        return page;
      };
      const page = await open('/');
      await page.evaluate(() => navigator.serviceWorker.register('/notifier.js').then(() => {}));
      await expect.poll(() => context.serviceWorkers().length).toBe(1);
      const [worker] = context.serviceWorkers();
      await worker.evaluate(listNotifications);
      const shown = () => worker.evaluate(() => self.shown);
      await button(page, 'Settings').click();
      await page.getByLabel(when).click();
      await expect.poll(shown).toMatchObject([{ title: 'Parlour' }]);
      await inDialog(page, 'Close').click();
      /** Waits for the next message, and gives it. */
      const hears = async (title) => {
        await expect.poll(() => device.messages[0]?.title).toBe(title);
        return device.messages.shift();
      };
      return { page, device, worker, open, hears, shown };
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

test('a slow game is played by notifications to closed pages, and the next begins from the list of people @server', async ({
  player,
}) => {
  const [ann, ben] = [await player(), await player()];
  const clock = { initial_ms: 3 * 86_400_000, each_turn: true };
  const id = await sitDown(ann.page, { game: 'four', seats: [ANN, INVITED], clock });
  await ann.page.close();
  await join(ben.page, `/t/${id}`);
  await ben.page.close();
  for (const [turn, column] of [1, 2, 1, 2, 1, 2, 1].entries()) {
    const [mover, other] = turn % 2 ? [ben, 'Ann'] : [ann, 'Ben'];
    const message = await mover.hears('Your turn');
    expect(message).toEqual({ title: 'Your turn', body: `Four-in-a-Row with ${other}`, table: id });
    const page = await mover.open(`/t/${message.table}`);
    await drop(page, column);
    await page.close();
  }

  await ben.hears('The game is over');
  const page = await ben.open('/');
  await expect(rows(page, 'Ended while you were away')).toContainText([/Ann v Ben.*Lost/]);
  await page.reload();
  await rows(page, 'Ended while you were away').getByRole('link').click();
  await expect(headline(page)).toHaveText('Ann wins');
  await page.getByRole('link', { name: 'Parlour' }).click();
  await expect(rows(page, 'People you have played')).toContainText(['Ann leads 1–0']);
  await expect(rows(page, 'Ended while you were away')).toHaveCount(0);
  await button(page, 'Challenge Ann').click();
  await page.getByRole('dialog').getByRole('link', { name: 'Chickapig' }).click();
  await button(page, 'Send the challenge').click();
  await expect(page.locator('.invitation')).toContainText('Waiting for Ann');

  expect((await ann.hears('You are challenged')).body).toBe('Chickapig with Ben');
  const answering = await ann.open('/');
  await rows(answering, 'Your turn').getByRole('link', { name: 'Challenge' }).click();
  await button(answering, 'Accept').click();
  await expect(headline(page)).toHaveText('Your turn');
  await expect(headline(answering)).toHaveText('Ben to play');
  expect([ann.device.messages, ben.device.messages]).toEqual([[], []]);
});

test('nothing is pushed to a player who is looking, but an offer and a short clock reach a hidden page @server', async ({
  player,
  visitor,
}) => {
  const [ann, friend] = [await player(), await visitor()];
  const id = await meet(ann.page, friend, { clock: { initial_ms: 86_400_000 } });
  await drop(ann.page, 4);
  await drop(friend, 4);
  // Calls are sent in order, so this one shows that the two turns before it were passed over.
  const other = await api(ann.page, 'tables', {
    game: 'four',
    seats: [ANN, INVITED],
    clock: { initial_ms: 12_000 },
  });
  await join(friend, `/t/${other.id}`);
  expect((await ann.hears('Your turn')).table).toBe(other.id);

  await ann.page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await friend.goto(`/t/${id}`);
  await button(friend, 'Retract').click();
  expect((await ann.hears('Allow a takeback?')).table).toBe(id);

  await ann.page.goto(`/t/${other.id}`);
  await friend.goto(`/t/${other.id}`);
  await drop(ann.page, 4);
  await ann.page.close();
  await drop(friend, 4);
  await ann.hears('Your turn');
  await ann.hears('Your time is running out');
  await ann.hears('The game is over');
});

test('a service in trouble is tried again, a redirect is not followed, and a gone subscription is dropped @server', async ({
  player,
  service,
}) => {
  const [ann, ben] = [await player(), await player()];
  const id = await sitDown(ann.page, { game: 'four', seats: [ANN, INVITED] });
  const playAway = async ({ page }, column) => {
    await page.goto(`/t/${id}`);
    await drop(page, column);
    await page.goto('/health');
  };
  // Each visit would subscribe anew.
  await ann.page.evaluate(() => localStorage.removeItem('parlour.prefs'));
  await ann.page.goto('/health');
  ann.device.refusals = [503];
  await join(ben.page, `/t/${id}`);
  await ben.page.goto('/health');
  await ann.hears('Your turn');
  ann.device.refusals = [307, 410];
  for (const refusalsLeft of [1, 0]) {
    await playAway(ann, 1);
    await ben.hears('Your turn');
    await playAway(ben, 1);
    await expect.poll(() => ann.device.refusals.length).toBe(refusalsLeft);
  }
  await playAway(ann, 2);
  await ben.hears('Your turn');
  await playAway(ben, 2);
  // Ann's turn stands while this later call is sent.
  await ben.page.goto('/');
  const other = await api(ben.page, 'tables', { game: 'four', seats: [ANN, INVITED] });
  await join(ann.page, `/t/${other.id}`);
  await ben.hears('Your turn');
  expect(service.requests.filter((path) => path !== '/1')).toEqual(['/0', '/0', '/0', '/0']);
});

test('each notification of a table sounds anew and leads there, pushed or not @server', async ({
  player,
  visitor,
  service,
}) => {
  const [ann, friend] = [await player('While open'), await visitor()];
  const id = await meet(ann.page, friend);
  await drop(ann.page, 4);
  await ann.page.getByRole('link', { name: 'Parlour' }).click();
  await expect(rows(ann.page, 'Their turn')).toHaveCount(1);
  await ann.page.evaluate(() => (document.hasFocus = () => false));
  await drop(friend, 4);
  const turn = { title: 'Your turn', body: 'Four-in-a-Row with Ben', tag: id, renotify: true };
  await expect.poll(async () => (await ann.shown()).slice(1)).toMatchObject([turn]);
  expect(service.requests).toEqual([]);

  // A real push or click cannot be had here, so the worker is handed their events.
  const send = (type, fields) =>
    ann.worker.evaluate(
      ([name, { data, tag }]) => {
        const event = data ? new self.PushEvent(name, { data }) : new Event(name);
        const waitUntil = (work) => work.catch(() => {});
        self.clients.openWindow = async (address) => (self.opened = address);
        self.dispatchEvent(Object.assign(event, { waitUntil, notification: { tag, close() {} } }));
      },
      [type, fields],
    );
  await send('push', { data: JSON.stringify({ ...turn, table: id }) });
  expect((await ann.shown()).slice(1)).toMatchObject([turn, turn]);
  await send('notificationclick', { tag: id });
  await expect(headline(ann.page)).toHaveText('Your turn');
  await ann.page.goto('about:blank');
  await send('notificationclick', { tag: id });
  await expect.poll(() => ann.worker.evaluate(() => self.opened)).toBe(`/t/${id}`);
});

base(
  'the served page can be installed, and on plain HTTP it says how to get notifications @server',
  async ({ page }) => {
    await page.addInitScript(() => Object.defineProperty(window, 'isSecureContext', { value: false }));
    await page.goto('/t/anywhere');
    const { url, errors, data } = await (
      await page.context().newCDPSession(page)
    ).send('Page.getAppManifest');
    expect(errors).toEqual([]);
    const { display, icons } = JSON.parse(data);
    expect(display).toBe('standalone');
    for (const { src, type } of icons) {
      expect((await page.request.get(new URL(src, url).href)).headers()['content-type']).toBe(type);
    }
    await button(page, 'Settings').click();
    await expect(page.getByRole('dialog')).toContainText(/plain HTTP.*proxy with HTTPS/);
    await expect(page.getByLabel('Always')).toHaveCount(0);
  },
);
