import {
  ANN,
  BEN,
  PHONE,
  api,
  board,
  button,
  centreOf,
  computer,
  drag,
  expect,
  headline,
  laid,
  place,
  racked,
  sitDown,
  swipe,
  test,
  viewOf,
} from './support.js';

const draws = (tiles) => tiles.split(' ').map((tile) => `draw:${tile}`);
const DEAL = [
  ...draws('red-star red-circle red-square red-diamond red-spiral blue-triangle'),
  ...draws('green-star green-circle yellow-star cyan-square cyan-spiral magenta-diamond'),
];
const POWER_UPS = ['undo-cell@0,2', 'double-cell@2,0', 'wild-cell@3,0'];
const DEALT = {
  game: 'qwirkle',
  options: { radius: 4, powerups: 1 },
  seats: [ANN, computer('easy')],
  from: [...POWER_UPS, ...DEAL].join(' '),
};

/** By their boxes, since a browser rounds the share of a scaled shape that is in view to just under 1. */
async function expectOnBoard(page, shape) {
  await expect(board(page)).toBeInViewport({ ratio: 1 });
  const leastMargin = async () => {
    const [outer, inner] = [await board(page).boundingBox(), await shape.boundingBox()];
    const [left, top] = [inner.x - outer.x, inner.y - outer.y];
    return Math.min(left, top, outer.width - inner.width - left, outer.height - inner.height - top);
  };
  await expect.poll(leastMargin).toBeGreaterThanOrEqual(0);
}

test('a whole game against the computer', async ({ page }) => {
  const id = await sitDown(page, {
    game: 'qwirkle',
    options: { radius: 3, powerups: 0 },
    seats: [ANN, computer('medium')],
  });
  const ended = page.locator('.status.over');
  let view = await viewOf(page, id);
  while (!view.winners) {
    // After a round of swaps, only the rack and then the headline show that the page has caught up.
    const names = (tiles) => tiles.map((tile) => tile.ariaLabel.split(',')[0]).sort();
    await expect
      .poll(() => page.locator('.racked').evaluateAll(names))
      .toEqual(view.hand.map((tile) => tile.replace('-', ' ')).sort());
    await expect(headline(page)).toHaveText('Your turn');
    const placement = view.legal.find((action) => action.includes('@'));
    const [, wildTile, wildCell] = /^wild:(.+)@(.+)/.exec(placement) ?? [];
    if (wildTile) {
      await racked(page, wildTile).click();
      await button(page, `Place at ${wildCell}`).click();
    } else if (placement) await place(page, placement);
    else if (!view.legal.includes('pass')) {
      await button(page, 'Swap').click();
      await racked(page, view.hand[0]).click();
    }
    await page.locator('.turn-buttons .primary').click();
    const before = view.history.length + (placement && !wildTile ? 1 : 0);
    await expect
      .poll(async () => (view = await viewOf(page, id)).history.length > before && view.to_move !== 2)
      .toBe(true);
    await expect(laid(page)).toHaveCount(view.board.length);
  }
  await expect(ended).toBeVisible();
  await expect(page.locator('.points')).toHaveText(view.scores.map(String));
});

test('a turn: drag, running score, a refusal, a tile taken back, DOUBLE, and a WILD that asks first', async ({
  page,
}) => {
  const id = await sitDown(page, DEALT);
  await drag(page, await centreOf(racked(page, 'red-star')), await centreOf(page.locator('.lit')), () =>
    expect(page.locator('.dragged')).toBeVisible(),
  );
  await expect(laid(page)).toHaveCount(1);
  await expect(page.locator('.lit')).toHaveCount(6);

  await drag(
    page,
    await centreOf(racked(page, 'blue-triangle')),
    await centreOf(page.locator('.lit').first()),
  );
  await expect(page.getByRole('alert')).toContainText('blue triangle');

  await place(page, 'red-circle@0,1');
  await button(page, 'Undo tile').click();
  await expect(laid(page)).toHaveCount(1);

  await place(page, 'red-circle@1,0');
  await place(page, 'red-square@2,0');
  await expect(page.locator('.burst.double')).toBeAttached();
  await expect(page.locator('.turn-score')).toContainText('6 points (3, doubled)');
  await expect(button(page, 'Done +6')).toBeEnabled();
  await place(page, 'red-diamond@3,0');
  await expect(page.locator('.status')).toContainText('any empty cell');
  await place(page, 'red-spiral@4,0');
  await racked(page, 'blue-triangle').click();
  await button(page, 'Place at 0,3').click();
  await expect(page.locator('.turn-score')).toContainText('Only a WILD fits there');
  await button(page, 'Put it back').click();
  await button(page, 'Place at -4,4').click();
  await button(page, 'Use the WILD').click();
  await expect(board(page).getByRole('img', { name: 'blue triangle at -4,4' })).toBeVisible();
  expect((await viewOf(page, id)).history.join(' ')).toContain(' red-spiral@4,0 wild:blue-triangle@-4,4');
});

test('the hand sorts by shape, and the unseen tiles are counted', async ({ page }) => {
  await sitDown(page, DEALT);
  await button(page, 'Sort by shape').click();
  await expect(page.locator('.racked').first()).toHaveAccessibleName('blue triangle');
  await page.keyboard.press('1');
  await page.keyboard.press('Enter');
  await expect(laid(page)).toHaveAccessibleName('blue triangle at 0,0');

  await button(page, '60 in the bag').click();
  await expect(page.getByRole('dialog')).toContainText('66 tiles: 60 in the bag, and 6 on hidden racks');
  for (const count of ['blue triangle: 1', 'red star: 1', 'green star: 2']) {
    await expect(page.getByRole('listitem', { name: count })).toBeVisible();
  }
});

test('keys alone place tiles on the classic grid, and a curtain hides the next hand', async ({ page }) => {
  await sitDown(page, {
    game: 'qwirkle',
    options: { rules: 'classic' },
    seats: [ANN, BEN],
    from: DEAL.join(' '),
  });
  await expect(page.locator('.rack')).toHaveCount(0);
  await page.keyboard.press('t');
  for (const count of [1, 2, 3, 4, 5]) {
    await expect(page.locator('.racked')).toHaveCount(7 - count);
    await page.keyboard.press('1');
    await page.keyboard.press('Enter');
    await expect(laid(page)).toHaveCount(count);
  }
  await page.keyboard.press('d');

  await expect(page.locator('.curtain')).toContainText('Pass the screen to Ben');
  await expect(page.locator('.racked, .lit')).toHaveCount(0);
  await expect(button(page, 'Hint')).toBeDisabled();
  await page.keyboard.press('u');
  await expect(page.getByRole('listitem', { name: 'green star: 3' })).toBeVisible();
  await button(page, 'Close').click();
  await button(page, 'Show my tiles').click();
  await expect(racked(page, 'green-star')).toBeEnabled();
  await expect(button(page, 'Hint')).toBeEnabled();
});

test('a named rule set is chosen at the top of the set-up, and named at the table', async ({ page }) => {
  await page.goto('/new/qwirkle');
  await expect(page.getByLabel('Hex', { exact: true })).toBeChecked();
  for (const [name, options] of [
    ['Classic', { rules: 'classic', scoring: 'lines' }],
    ['Hex, tiles', { rules: 'hex', scoring: 'tiles' }],
  ]) {
    await page.getByLabel(name, { exact: true }).check();
    await button(page, 'Start the game').click();
    await expect(page.getByLabel('Options at this table')).toHaveText(name);
    expect((await api(page, 'tables')).tables[0].options).toMatchObject(options);
    await page.goto('/new/qwirkle');
    await expect(page.getByLabel(name, { exact: true })).toBeChecked();
  }
});

test('classic can look like the boxed game, and is then worded so', async ({ page }) => {
  const from = draws('cyan-spiral cyan-star magenta-triangle red-circle blue-square green-diamond');
  const table = { game: 'qwirkle', seats: DEALT.seats, from: [...from, ...DEAL.slice(6)].join(' ') };
  await sitDown(page, { ...table, options: { rules: 'classic' } });
  await expect(racked(page, 'cyan-spiral')).toBeVisible();
  await button(page, 'Boxed tiles').click();
  await expect(racked(page, 'orange-clover').locator('[href="#clover"]')).toBeVisible();
  await expect(racked(page, 'orange-clover').locator('.tile')).toHaveCSS('color', 'rgb(255, 147, 38)');
  await place(page, 'orange-clover@0,0');
  await racked(page, 'purple-cross').click();
  await page.locator('.laid').click({ position: { x: 70, y: 20 }, force: true });
  await expect(page.getByRole('alert')).toContainText('purple cross');

  await sitDown(page, { ...table, options: { powerups: 0 } });
  await expect(racked(page, 'cyan-spiral')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the power-ups start in view, and are pointed at once they are not', async ({ page }) => {
    const from = ['undo-cell@-6,0', 'double-cell@6,0', 'wild-cell@0,6', ...DEAL].join(' ');
    await sitDown(page, { ...DEALT, options: { powerups: 1 }, from });
    await expect(page.locator('.ground .power-up')).toHaveCount(3);
    for (const each of await page.locator('.power-up').all()) await expectOnBoard(page, each);
    await place(page, 'red-star@0,0');
    await expectOnBoard(page, page.locator('.beyond.undo'));
  });

  test('the buttons on the board cover none of a long game', async ({ page }) => {
    const seats = [computer('medium'), computer('medium')];
    await sitDown(page, { game: 'qwirkle', options: { rules: 'classic' }, seats });
    await expect(page.locator('.status.over')).toBeVisible();
    // So low a screen that the tiles fill its height.
    await page.setViewportSize({ width: 844, height: 390 });
    const gap = async () => {
      const { y, height } = await page.locator('.zoom').boundingBox();
      const tops = await laid(page).evaluateAll((all) => all.map((tile) => tile.getBoundingClientRect().top));
      return Math.min(...tops) - (y + height);
    };
    await expect.poll(gap).toBeGreaterThan(0);
  });

  test('a hint comes into view from an earlier position, and from a far corner', async ({ page }) => {
    await sitDown(page, { ...DEALT, from: `${DEALT.from} red-star@0,0` });
    const { x, y } = await centreOf(board(page));
    await swipe(page, [
      { x: x - 150, y },
      { x: x + 150, y },
    ]);
    await page.mouse.move(10, y);
    await page.mouse.wheel(0, -60);
    await expect(laid(page)).not.toBeInViewport();
    await button(page, 'Step back').click();
    await expect(headline(page)).toHaveText('An earlier position');
    await button(page, 'Hint').click();
    await expect(headline(page)).toHaveText('Your turn');
    await expectOnBoard(page, page.locator('.advice > g').first());
  });

  test('fingers swap tiles, drag one, pan and pinch', async ({ page }) => {
    const id = await sitDown(page, DEALT);
    await button(page, 'Swap').tap();
    await racked(page, 'blue-triangle').tap();
    await button(page, 'Swap 1 tile').tap();
    await expect(laid(page).first()).toBeVisible();
    await expect(headline(page)).toHaveText('Your turn');
    const view = await viewOf(page, id);
    expect(view.history).toContain('swap:blue-triangle');

    const [tile, cell] = view.legal.find((action) => action.includes('@')).split('@');
    await racked(page, tile).tap();
    await swipe(page, [await centreOf(racked(page, tile)), await centreOf(button(page, `Place at ${cell}`))]);
    await expect(laid(page)).toHaveCount(view.board.length + 1);

    const box = () => laid(page).first().boundingBox();
    const [before, { x, y }] = [await box(), await centreOf(board(page))];
    await swipe(page, [
      { x, y },
      { x: x + 60, y },
    ]);
    await expect.poll(async () => (await box()).x - before.x).toBeCloseTo(60, 0);
    await swipe(
      page,
      [
        { x: x - 30, y },
        { x: x - 60, y },
      ],
      [
        { x: x + 30, y },
        { x: x + 60, y },
      ],
    );
    await expect.poll(async () => (await box()).width / before.width).toBeCloseTo(2, 1);
  });
});
