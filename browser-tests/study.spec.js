// The analysis board of every game, its editors, and learning from mistakes.

import { inflateSync } from 'node:zlib';
import {
  ANN,
  BEN,
  PHONE,
  api,
  board,
  button,
  centreOf,
  column,
  computer,
  drag,
  dropAll,
  expect,
  headline,
  laid,
  place,
  sitDown,
  slide,
  test,
  tokens,
  viewOf,
} from './support.js';

const SMALL = { width: 5, height: 4 };
const candidates = (page) => page.locator('.candidate');
const comment = (page) => page.locator('.comment');
const fromPalette = (page, tile) =>
  page.getByRole('group', { name: 'Unseen tiles' }).getByRole('button', { name: tile.replace('-', ' ') });

/** Where a cell of the square grid is on the screen. */
const pointOf = (page, [q, r]) =>
  page
    .locator('.world')
    .evaluate(
      (world, [x, y]) => new DOMPoint(x, y).matrixTransform(world.getScreenCTM()).toJSON(),
      [100 * q, 100 * r],
    );

const isInReach = async (page, cell) =>
  page.evaluate(
    ({ x, y }) => Boolean(document.elementFromPoint(x, y)?.closest('.board')),
    await pointOf(page, cell),
  );

/** Plays a table between computers to its end, and gives its id and history. */
async function playedOut(page, table) {
  const id = await sitDown(page, table);
  await expect(page.locator('.status.over')).toBeVisible();
  return { id, ...(await viewOf(page, id)) };
}

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a table of 30 tiles and a rack is entered in few taps, and gets its best turns', async ({ page }) => {
    const seats = [computer('medium'), computer('medium')];
    const { id, history } = await playedOut(page, { game: 'qwirkle', options: { rules: 'classic' }, seats });
    const thirtieth = history.flatMap((action, ply) => (action.includes('@') ? ply : []))[29];
    const { view } = await api(page, `tables/${id}/positions/${thirtieth + 1}`);
    const rack = view.bag.filter((_, index) => index % 11 === 0).slice(0, 6);

    await page.goto('/analysis/qwirkle');
    let taps = 0;
    const rows = view.board.toSorted((a, b) => a.cell[1] - b.cell[1] || a.cell[0] - b.cell[0]);
    for (const { cell: there, tile } of rows) {
      const cell = there.map((count, axis) => count - rows[0].cell[axis]);
      const aim = `translate(${100 * cell[0]}px, ${100 * cell[1]}px)`;
      if ((await page.locator('.cursor').evaluate(({ style }) => style.transform)) !== aim) {
        while (!(await isInReach(page, cell))) {
          await button(page, 'Zoom out').click();
          taps += 1;
        }
        const { x, y } = await pointOf(page, cell);
        await page.touchscreen.tap(x, y);
        await expect(page.locator('.cursor')).toHaveAttribute('style', `transform: ${aim};`);
        taps += 1;
      }
      const count = await laid(page).count();
      await fromPalette(page, tile).click();
      await expect(laid(page)).toHaveCount(count + 1);
    }
    await button(page, 'Add to your rack').first().click();
    for (const tile of rack) await fromPalette(page, tile).click();
    // Two minutes leave two seconds for each.
    expect(taps + 30 + 1 + rack.length + 1).toBeLessThanOrEqual(60);

    await expect(page).toHaveURL(/edit=1/);
    await button(page, 'Analyse').click();
    await expect(candidates(page)).toHaveCount(5);
    await page.reload();
    await expect(laid(page)).toHaveCount(30);
    await expect(candidates(page).first()).toContainText('%');
  });

  test('a Chickapig position is set up, ranked, played on and branched', async ({ page }) => {
    await page.goto('/analysis/chickapig');
    await button(page, 'Set up').click();
    await expect(headline(page)).toHaveText('Set up a position');
    const piece = (square) => board(page).getByRole('img', { name: new RegExp(` on ${square}$`) });
    const [f1, i1] = [await centreOf(piece('f1')), await centreOf(piece('i1'))];
    await drag(page, f1, { x: f1.x + (2 * (i1.x - f1.x)) / 3, y: f1.y });
    await expect(piece('h1')).toBeVisible();
    await piece('b1').click();
    await button(page, 'Take off').click();
    await page.getByRole('radio', { name: '1', exact: true }).check();
    await button(page, 'Analyse').click();

    await expect(candidates(page).first()).toContainText('h1–h14+1');
    await expect(page.getByRole('img', { name: '1 of 6 chickapigs out' })).toBeVisible();
    await slide(page, 'd1-a1');
    await expect(page.locator('.status')).toContainText(/That turn is .*against \d+%/);
    await button(page, 'The die shows 2').click();
    await expect(headline(page)).toHaveText('Second player to play');
    await button(page, 'Go to the start').click();
    await expect(candidates(page).first()).toContainText('h1–h14+1');
    await button(page, 'Play it').click();
    await expect(page.getByRole('img', { name: '2 of 6 chickapigs out' })).toBeVisible();
    await expect(page.locator('.branch')).toHaveText('h1–h14');
  });
});

test('the editor names what no game could reach, and keeps a sound draft over a reload', async ({ page }) => {
  await page.goto('/analysis/qwirkle');
  for (const tile of ['red-star', 'blue-circle']) await fromPalette(page, tile).click();
  await expect(page.locator('.status')).toContainText('do not match');
  await button(page, 'Take a tile off').click();
  await fromPalette(page, 'blue-star').click();
  const draft = () => inflateSync(Buffer.from(/position=([\w-]+)/.exec(page.url())[1], 'base64url'));
  await expect(() => expect(String(draft())).toContain('blue-star')).toPass();
  await page.reload();
  await expect(laid(page)).toHaveCount(2);
  await button(page, 'Analyse').click();
  await expect(page.getByRole('alert')).toContainText('holds 0 tiles');
});

test('on the Qwirkle board one chooses the draws, and lays unseen tiles for the others', async ({ page }) => {
  const hand = ['red-circle', 'red-square', 'blue-star', 'green-spiral', 'yellow-diamond', 'yellow-square'];
  await page.goto('/analysis/qwirkle');
  await button(page, 'Analyse').waitFor();
  for (const tile of ['red-star']) await fromPalette(page, tile).click();
  await button(page, 'Add to your rack').first().click();
  for (const tile of hand) await fromPalette(page, tile).click();
  await button(page, 'Analyse').click();
  await place(page, 'red-circle@1,0');
  await button(page, 'Done +2').click();
  await expect(page.locator('.status')).toContainText('That turn is');
  await button(page, 'Any').click();
  await expect(headline(page)).toHaveText('Second player to play');
  await expect(candidates(page)).toHaveCount(0);
  await fromPalette(page, 'red-triangle').click();
  await button(page, 'Place at 2,0').click();
  await button(page, 'Done +3').click();
  await expect(page.locator('.points')).toHaveText(['2', '3']);
  await expect(candidates(page)).toHaveCount(5);
  await button(page, 'Play on').click();
  await expect(headline(page)).toHaveText('Your turn');
  await expect(laid(page)).toHaveCount(3);
});

test('variations outlast Review and Back, and Paste takes the board’s own link', async ({ page }) => {
  await page.goto('/analysis/3232?width=5&height=4');
  await button(page, 'Step back').click();
  await expect(tokens(page)).toHaveCount(3);
  await dropAll(page, '3');
  const link = page.url();
  await button(page, 'Review').click();
  await expect(comment(page)).toBeVisible();
  await page.goBack();
  await expect(button(page, 'Move 4, column 2')).toBeVisible();

  await page.goto('/analysis');
  await expect(page.locator('.tree button')).toHaveCount(0);
  await button(page, 'Paste').click();
  await page.getByLabel('Moves, a link or a board').fill(link);
  await button(page, 'Analyse').click();
  await expect(tokens(page)).toHaveCount(4);
  await expect(page.locator('.verdict')).toHaveCount(5);
});

test('a review keeps its turn and its seat in the address, and opens a turn on the board', async ({
  page,
}) => {
  const id = await sitDown(page, { game: 'four', options: SMALL, seats: [ANN, BEN], from: '323235' });
  await dropAll(page, '3');
  await page.goto(`/review/${id}`);
  await expect(comment(page)).toContainText('4. Ben');
  await button(page, 'Step back').click();
  await page.getByRole('radio', { name: 'Ben' }).check();
  await expect(page).toHaveURL(/turn=3.*seat=2|seat=2.*turn=3/);
  await page.reload();
  await expect(page.locator('.graph figcaption')).toContainText('Ben');
  await expect(page.locator('.scorecard')).toBeVisible();
  await expect(comment(page)).toContainText('3. Ann');
  await button(page, 'Analyse').click();
  await expect(page).toHaveURL(/analysis\/32\?/);
});

/** Loses a game against `hard` by always making the first legal move. */
async function lose(page, table, turns = Infinity) {
  const id = await sitDown(page, { ...table, seats: [ANN, computer('hard')] });
  await page.evaluate(() => localStorage.setItem('parlour.prefs', JSON.stringify({ die: 'auto' })));
  await page.reload();
  for (let played = 0; played < turns; played += 1) {
    let view;
    await expect.poll(async () => (view = await viewOf(page, id)).to_move !== 2).toBe(true);
    if (view.winners) return id;
    const { length } = view.history;
    const action = view.legal.includes('done') ? 'done' : view.legal[0];
    if (table.game === 'four') {
      await expect(tokens(page)).toHaveCount(length);
      await column(page, action).click();
    } else if (table.game === 'chickapig') await slide(page, action);
    else if (action === 'done') await page.getByRole('button', { name: /^Done \+/ }).click();
    else await place(page, action);
    await expect.poll(async () => (await viewOf(page, id)).history.length).toBeGreaterThan(length);
  }
  await button(page, 'Resign').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await expect(page.locator('.status.over')).toBeVisible();
  return id;
}

async function playTurn(page, game, actions) {
  for (const action of actions) {
    if (game === 'four') return column(page, action).click();
    if (game === 'chickapig') await slide(page, action);
    else if (action === 'done') await page.getByRole('button', { name: /^Done \+/ }).click();
    else await place(page, action);
  }
  return undefined;
}

const shapes = ['triangle', 'diamond', 'square', 'circle', 'star', 'spiral'];
const deal = ['red', 'blue'].flatMap((colour) => shapes.map((shape) => `draw:${colour}-${shape}`)).join(' ');

for (const [table, turns] of [
  [{ game: 'four', options: SMALL }, Infinity],
  [{ game: 'chickapig', from: 'roll:4' }, 4],
  [{ game: 'qwirkle', options: { powerups: 0 }, from: deal }, 2],
]) {
  test(`the mistakes of a lost game of ${table.game} are tried again, and come back as puzzles`, async ({
    page,
  }) => {
    await page.setViewportSize(PHONE.viewport);
    await lose(page, table, turns);
    await page.getByRole('link', { name: 'Review' }).click();
    await page.getByRole('button', { name: /^Learn from \d+ mistake/ }).click();
    await expect(headline(page)).toHaveText('Find a better turn');
    await expect.poll(async () => (await api(page, 'mistakes')).due.length).toBeGreaterThan(0);
    const { due } = await api(page, 'mistakes');
    await button(page, 'Answer').click();
    await expect(headline(page)).toHaveText('The answer');

    await page.getByRole('link', { name: 'Puzzles' }).click();
    await page.getByRole('link', { name: /^Try \d+ mistake/ }).click();
    await playTurn(page, table.game, due[0].played);
    await expect(headline(page)).toHaveText('Not yet');
    await expect(page.locator('.status')).toContainText('That still');
    await button(page, 'Try again').click();
    await playTurn(page, table.game, due[0].better);
    await expect(headline(page)).toHaveText(/Best!|Good enough/);
    expect(await api(page, 'mistakes')).toMatchObject({ waiting: 1, solved: 0 });

    await page.getByRole('link', { name: 'Games' }).click();
    await expect(page.locator('.progress')).toContainText(/over 1 game.*Work on/);
  });
}
