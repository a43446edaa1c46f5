// What a newcomer learns from the screen.

import {
  ANN,
  BEN,
  PHONE,
  board,
  button,
  computer,
  expect,
  headline,
  column,
  dropAll,
  pieceOn,
  place,
  slide,
  tokens,
  sitDown,
  test,
} from './support.js';

test('a name that is typed before the next frame after a choice is kept', async ({ page }) => {
  await page.goto('/new/four');
  await page.getByLabel('One screen').evaluate((choice) => {
    choice.click();
    const name = document.querySelector('.chairs input');
    name.value = 'Ann';
    name.dispatchEvent(new Event('input'));
  });
  await button(page, 'Start the game').click();
  await expect(headline(page)).toHaveText('Ann, your turn');
});

test('set-up keeps a typed name, names fields by their labels, and does not carry Watch over @server', async ({
  page,
}) => {
  await page.goto('/new/four');
  await page.getByLabel('Seat 1 name').fill('Ann');
  for (const company of ['Watch', 'Online', 'One screen']) await page.getByLabel(company).click();
  await expect(page.getByLabel('Seat 1 name')).toHaveValue('Ann');

  await page.getByLabel('Watch').click();
  await page.getByText('Rule options').click();
  await page.getByLabel('Columns').fill('99');
  await button(page, 'Start the game').click();
  await expect(page.getByRole('alert')).toContainText('“Columns” must be');
  await page.getByLabel('Columns').fill('7');
  await page.getByLabel('Tokens in a winning line').fill('8');
  await button(page, 'Start the game').click();
  await expect(page.getByRole('alert')).toContainText('“Tokens in a winning line” can be 7');
  await page.getByLabel('Tokens in a winning line').fill('4');
  await button(page, 'Start the game').click();
  await expect(board(page)).toBeVisible();
  await page.goto('/new/four');
  await expect(page.getByLabel('Computer', { exact: true })).toBeChecked();

  await page.getByLabel('Online').click();
  await page.getByLabel('Seat 1', { exact: true }).selectOption('invited');
  await button(page, 'Get the link').click();
  await expect(board(page)).toBeVisible();
  await page.goto('/new/four?with=online');
  await expect(page.getByLabel('Seat 1', { exact: true })).toHaveValue('here');
});

test('the table and its rules state the options in force', async ({ page }) => {
  await sitDown(page, { game: 'four', options: { connect: 5 }, seats: [ANN, BEN] });
  await expect(page.locator('.status')).toContainText('Line up 5');
  await expect(page.getByLabel('Options at this table')).toHaveText('Tokens in a winning line: 5');
  await button(page, 'Rules').click();
  await expect(page.getByRole('dialog')).toContainText('Line up 5 of yours');
});

test("seat 2's refusals name the direction as it sees it, and leave the piece in view", async ({ page }) => {
  await sitDown(page, { game: 'chickapig', seats: [computer('easy'), ANN], from: 'roll:1 b1-a1 roll:2' });
  await pieceOn(page, 'f14').click();
  await button(page, 'Move up').click();
  await expect(page.getByRole('alert')).toContainText('cannot move up');
  const [refusal, piece] = [
    await page.getByRole('alert').boundingBox(),
    await pieceOn(page, 'f13').boundingBox(),
  ];
  expect(refusal.y + refusal.height).toBeLessThan(piece.y);
});

test('the guided Four-in-a-Row game asks questions, and leads back to the table', async ({ page }) => {
  const id = await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await button(page, 'Rules').click();
  await page.getByRole('link', { name: 'Learn by playing' }).click();
  await expect(headline(page)).toHaveText('Drop a token');
  for (const [number, next] of [
    [4, 'Tokens pile up'],
    [4, 'Start a line'],
    [5, 'Look out!'],
  ]) {
    await column(page, number).click();
    await expect(headline(page)).toHaveText(next);
  }
  await expect(page.locator('.suggested')).toHaveCount(0);
  await column(page, 2).click();
  await expect(page.getByRole('alert')).toContainText('try the move that is marked');
  await expect(tokens(page)).toHaveCount(6);
  for (const next of ['Set a trap', 'Now win']) {
    await page.locator('.suggested').click({ force: true });
    await expect(headline(page)).toHaveText(next);
  }
  await dropAll(page, '3');
  await expect(headline(page)).toHaveText('You win!');
  await page.getByRole('link', { name: 'Back to your game' }).click();
  await expect(page).toHaveURL(new RegExp(`/t/${id}$`));
});

for (const [game, play, result] of [
  ['chickapig', slide, 'You win!'],
  ['qwirkle', place, 'Well played!'],
]) {
  test(`the guided ${game} game states the aim, plays to its end, keeps the set-up, and is offered once`, async ({
    page,
  }) => {
    const { guide } = await import(`../crates/page/web/js/games/${game}/guide.js`);
    await page.goto(`/new/${game}`);
    await page.getByLabel('Seat 1 name').fill('Ann');
    await page.getByLabel('Seat 2', { exact: true }).selectOption('hard');
    await page.getByText('Rule options').click();
    await page.getByLabel('Clock').selectOption('5+5');
    await page.getByRole('link', { name: 'Learn by playing' }).click();
    await expect(page.getByText('The aim:').locator('..')).toHaveText(`The aim: ${guide.aim}`);
    for (const { title, line } of guide.steps) {
      await expect(headline(page)).toHaveText(title);
      for (const action of line) {
        if (action === 'done') await page.locator('.turn-buttons .advised').click();
        else await play(page, action.replace('wild:', ''));
      }
    }
    await expect(headline(page)).toHaveText(result);
    if (game === 'qwirkle') await expect(page.locator('.points')).toHaveText(['23', '2']);
    await page.getByRole('link', { name: 'Play a real game' }).click();
    await expect(button(page, 'Start the game')).toBeVisible();
    await expect(page.locator('.guide-offer')).toHaveCount(0);
    await expect(page.getByLabel('Seat 1 name')).toHaveValue('Ann');
    await expect(page.getByLabel('Seat 2', { exact: true })).toHaveValue('hard');
    await expect(page.getByLabel('Clock')).toHaveValue('5+5');
  });
}

test('no guide is offered beside a clock, and the rules have pictures', async ({ page }) => {
  const clock = { initial_ms: 600_000, increment_ms: 0 };
  await sitDown(page, { game: 'chickapig', seats: [ANN, BEN], clock });
  await page.evaluate(() => localStorage.removeItem('parlour.guide.chickapig'));
  await button(page, 'Rules').click();
  await expect(page.locator('.illustration')).toHaveCount(4);
  await page.getByText('The standard rules in full').click();
  await expect(page.getByRole('img', { name: 'The field at the start' })).toBeVisible();
  await expect(page.locator('pre, .guide-offer, a[href*=guide]')).toHaveCount(0);
});

test('a game with no drawing is played in words @server', async ({ page }) => {
  await page.route('**/games/load.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace(/^ {2}four: .*$/m, '') });
  });
  await sitDown(page, { game: 'four', seats: [ANN, BEN], from: '121212' });
  await expect(board(page)).toContainText('Width7');
  await button(board(page), '1').click();
  await expect(headline(page)).toHaveText('Ann wins');
});

for (const viewport of [
  { width: 844, height: 390 },
  { width: 320, height: 568 },
]) {
  test(`every table fits ${viewport.width} by ${viewport.height}`, async ({ visitor }) => {
    const page = await visitor({ ...PHONE, viewport });
    const seats = [{ kind: 'here', name: 'Wilhelmina Wolfeschlegel' }, computer('easy')];
    const clock = { initial_ms: 1_800_000, increment_ms: 0 };
    for (const [table, controls] of [
      [{ game: 'four', options: { width: 4, height: 16 } }, '.carried'],
      [{ game: 'chickapig' }, '.pad'],
      [
        { game: 'qwirkle', seats: [...seats, computer('easy'), computer('easy')] },
        '.rack, .turn-buttons .primary',
      ],
    ]) {
      await sitDown(page, { seats, clock, ...table });
      await expect(headline(page)).toHaveText('Your turn');
      for (const part of await page.locator(`.board, .players, .status, ${controls}`).all()) {
        await expect(part).toBeInViewport({ ratio: 0.99 });
      }
      const [masthead, stage] = [
        await page.locator('.masthead').boundingBox(),
        await page.locator('.stage').boundingBox(),
      ];
      expect(masthead.y + masthead.height <= stage.y || masthead.x >= stage.x + stage.width - 4).toBe(true);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    }
  });
}
