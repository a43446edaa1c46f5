// The main journeys in Firefox and WebKit, through nginx with TLS and on the static site. docs/browser.md has its needs.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { Builder, By, Key } from 'selenium-webdriver';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { freePort, startProxy } from './proxy.js';
import { Server } from './server.js';
import { StaticHost } from './static-host.js';

const PATIENCE_MS = 60_000;
const PICTURES = new URL('../target/other-browsers/', import.meta.url);
const ENGINES = {
  // A window that another covers is not redrawn, so only WebKit has one.
  firefox: ['geckodriver', { browserName: 'firefox', 'moz:firefoxOptions': { args: ['-headless'] } }],
  webkit: ['WebKitWebDriver', { browserName: 'MiniBrowser' }],
};

const server = new Server();
const processes = [];
const browsers = {};
let site;

/** A browser, with the few verbs that the journeys need. Each waits for what it names. */
function visitor(engine, driver) {
  const picture = async (name) =>
    writeFileSync(new URL(`${name}-${engine}.png`, PICTURES), await driver.takeScreenshot(), 'base64');
  const until = (what, check) =>
    driver
      .wait(() => check().catch(() => false), PATIENCE_MS)
      .catch(async () => {
        await picture(`failed-${Date.now()}`);
        assert.fail(`${engine} waited in vain for ${what}`);
      });
  const find = (by) => until(by, () => driver.findElement(typeof by === 'string' ? By.css(by) : by));
  const centreOf = (css) =>
    until(css, () =>
      driver.executeScript((selector) => {
        const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
        return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
      }, css),
    );
  const see = (css, text) =>
    until(`${css} says ${text}`, async () =>
      (await driver.findElement(By.css(css)).getAttribute('textContent')).includes(text),
    );
  return {
    driver,
    find,
    // A press lands on whatever is drawn there, as a person's does.
    tap: async (css) =>
      driver
        .actions()
        .move(await centreOf(css))
        .click()
        .perform(),
    drag: async (from, to) =>
      driver
        .actions()
        .move(await centreOf(from))
        .press()
        .move(await centreOf(to))
        .release()
        .perform(),
    see,
    headline: (text) => see('.status h2', text),
    count: (css, count) =>
      until(`${count} of ${css}`, async () => (await driver.findElements(By.css(css))).length === count),
    async press(label) {
      const named = By.xpath(`//*[self::a or self::button or self::label][normalize-space()="${label}"]`);
      await until(label, () =>
        driver
          .findElement(named)
          .click()
          .then(() => true),
      );
    },
    async open(address) {
      await driver.get(new URL(address, site).href);
      await driver.executeScript(() => {
        window.faults = [];
        for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation']) {
          addEventListener(type, (event) => window.faults.push(`${event.message ?? event.reason ?? type}`));
        }
      });
    },
    /** No fault since the page was opened. A picture is kept, to be looked at. */
    async check(name) {
      await picture(name);
      assert.deepEqual(await driver.executeScript(() => window.faults), []);
    },
  };
}

before(async () => {
  mkdirSync(PICTURES, { recursive: true });
  const [port, serverPort] = [await freePort(), await freePort()];
  site = `https://localhost:${port}`;
  await server.start(serverPort, ['--url', site]);
  processes.push(startProxy(server.home, port, serverPort));
  for (const [engine, [program, capabilities]] of Object.entries(ENGINES)) {
    const driverPort = await freePort();
    processes.push(spawn(program, [`--port=${driverPort}`], { stdio: 'ignore' }));
    const address = `http://127.0.0.1:${driverPort}`;
    await waitForServer(address, PATIENCE_MS);
    const builder = new Builder().usingServer(address);
    const driver = await builder.withCapabilities({ ...capabilities, acceptInsecureCerts: true }).build();
    browsers[engine] = visitor(engine, driver);
    await driver.manage().window().setRect({ width: 1100, height: 820 });
    await browsers[engine].open('/');
    await driver.executeScript(() =>
      localStorage.setItem('parlour.prefs', '{"motion": "reduced", "name": "Ann"}'),
    );
  }
});

after(async () => {
  for (const { driver } of Object.values(browsers)) await driver.quit();
  for (const each of processes) each.kill();
  await server.remove();
});

const column = (number) => `[aria-label^="Column ${number},"]`;
const guideOf = async (game) => (await import(`../crates/page/web/js/games/${game}/guide.js`)).guide;

test('Firefox invites WebKit, they play to the end through a reload, and both review', async () => {
  const { firefox: host, webkit: guest } = browsers;
  await host.open('/new/four?with=online');
  await host.press('Get the link');
  const link = await (await host.find('.share input')).getAttribute('value');
  assert.ok(link.startsWith(`${site}/t/`), link);
  await host.check('invitation');
  await guest.open(link);
  await guest.press('Take a seat');
  await guest.headline('to play');
  await guest.open(link);
  for (const [ply, number] of [...'3242526'].entries()) {
    const mover = ply % 2 ? guest : host;
    await mover.count('.board .token', ply);
    await mover.headline('Your turn');
    await mover.tap(column(number));
  }
  await host.headline('You win!');
  for (const each of [host, guest]) {
    await each.count('.winning', 4);
    await each.check('four');
    await each.press('Review');
    await each.find('.scorecard');
    await each.check('review');
  }
});

for (const engine of Object.keys(ENGINES)) {
  test(`${engine}: the guided Chickapig game, by clicks`, async () => {
    const page = browsers[engine];
    await page.open('/guide/chickapig');
    for (const { title, line } of (await guideOf('chickapig')).steps) {
      await page.headline(title);
      for (const [from, to] of line.map((move) => move.split('-'))) {
        const piece = `[role=button][aria-label$=" on ${from}"]`;
        await page.tap(piece);
        await page.find(`.picked${piece}`);
        await page.tap(`[aria-label="Move to ${to}"]`);
        await page.count(piece, 0);
      }
    }
    await page.headline('You win!');
    await page.check('chickapig');
  });

  test(`${engine}: the guided Qwirkle game, by drags`, async () => {
    const page = browsers[engine];
    await page.open('/guide/qwirkle');
    for (const { title, line } of (await guideOf('qwirkle')).steps) {
      await page.headline(title);
      for (const action of line) {
        if (action === 'done') {
          await page.tap('.turn-buttons .advised');
          continue;
        }
        await page.drag('.racked.advised', '.advice .outline');
        await page.find(`.laid[aria-label$=" at ${action.split('@')[1]}"]`);
      }
    }
    await page.headline('Well played!');
    await page.check('qwirkle');
  });

  test(`${engine}: a game against the computer with a hint and the rules, then analysis by keys`, async () => {
    const page = browsers[engine];
    await page.open('/new/qwirkle');
    await page.press('Start the game');
    await page.headline('Your turn');
    await page.press('Hint');
    await page.find('.hint');
    await page.press('Rules');
    await page.count('.illustration', 5);
    await page.check('rules');

    await page.open('/analysis?width=5&height=4');
    await page.count('.verdict', 5);
    await page.driver.actions().sendKeys('3232351', Key.ARROW_LEFT).perform();
    await page.find('.candidate');
    await page.see('.verdict.best', 'W');
    await page.count('.board .token', 6);
    await page.check('analysis');
  });
}

for (const engine of Object.keys(ENGINES)) {
  test(`${engine}: the site plays, reviews with the book, keeps its games and works offline`, async (context) => {
    const [page, host] = [browsers[engine], new StaticHost()];
    await host.start();
    context.after(() => host.kill());
    await page.open(host.url);
    await page.see('footer', 'Ready to play offline');
    await page.open(`${host.url}#/new/four`);
    await page.press('One screen');
    await page.check('site-setup');
    await page.press('Start the game');
    for (const [ply, number] of [...'3242526'].entries()) {
      await page.count('.board .token', ply);
      await page.tap(column(number));
    }
    await page.see('.finish .winner', 'Player 1');
    await page.check('site-finish');
    await page.press('Review');
    await page.find('.scorecard');
    await page.check('site-review');
    assert.equal(host.served.filter((name) => name.startsWith('book')).length, 1);

    await host.kill();
    await page.driver.get('about:blank');
    await page.open(`${host.url}#/games`);
    await page.see('.game-list', 'Player 1 won');
    for (const game of ['chickapig', 'qwirkle']) {
      await page.open(`${host.url}#/new/${game}`);
      await page.find(`.setup.playing-${game}`);
      await page.press('Start the game');
      await page.headline('Your turn');
      await page.press('Hint');
      await page.find('.hint');
      await page.check(`site-${game}`);
    }
  });
}
