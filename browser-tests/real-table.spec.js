// Keeping score of a game that is played with real pieces.

import {
  PHONE,
  api,
  button,
  expect,
  headline,
  laid,
  place,
  sitDown,
  slide,
  test,
  viewOf,
} from './support.js';

test.use(PHONE);

const fromPalette = (page, tile) =>
  page.getByRole('group', { name: 'Unseen tiles' }).getByRole('button', { name: tile.replace('-', ' ') });
const scores = (page) => page.locator('.points');

/** Lays a tile from an unknown rack: the tile first if there is no cursor, or else its cell. */
async function enter(page, action) {
  const [tile, cell] = action.split('@');
  await expect(fromPalette(page, tile)).toBeVisible();
  const count = await laid(page).count();
  const [q, r] = cell.split(',').map(Number);
  const isAimed = await page
    .locator('.cursor')
    .evaluateAll(
      (all, at) => all.some(({ style }) => style.transform === at),
      `translate(${100 * q}px, ${100 * r}px)`,
    );
  if (!isAimed && (await page.locator('.turn-score').textContent()).startsWith('This turn'))
    await button(page, 'Fit the board').click();
  if (!isAimed) await page.locator(`.lit[style*="(${100 * q}px, ${100 * r}px)"]`).click();
  await fromPalette(page, tile).click();
  await expect(laid(page)).toHaveCount(count + 1);
}

async function keepScore(page, game, own) {
  await page.goto('/');
  await page.getByRole('link', { name: 'Keep score here' }).click();
  await expect(page).toHaveTitle(/Keep score · Qwirkle/);
  // Opening the same form again would leave nothing to wait for.
  if (game !== 'Qwirkle') await page.getByRole('link', { name: game, exact: true }).click();
  await expect(page).toHaveTitle(new RegExp(game));
  await page.getByLabel('Who begins').fill('Ann');
  await page.getByLabel('Who plays second').fill('Ben');
  if (own) await page.getByLabel('Who enters their own tiles').selectOption(own);
  await button(page, 'Keep score').click();
}

test('a whole classic game is scored from the tiles laid alone @server', async ({ page }) => {
  const seats = [1, 2].map(() => ({ kind: 'computer', opponent: 'medium' }));
  const id = await sitDown(page, { game: 'qwirkle', options: { rules: 'classic' }, seats });
  await expect(page.locator('.status.over')).toBeVisible();
  const { history, scores: final } = await viewOf(page, id);
  const { view: dealt } = await api(page, `tables/${id}/positions/12`);
  const inOrderOfPlay = dealt.to_move === 1 ? final : final.toReversed();

  await keepScore(page, 'Qwirkle');
  await expect(headline(page)).toHaveText('Ann’s turn');
  await expect(button(page, 'Hint')).toHaveCount(0);
  for (const action of history.filter((each) => !each.startsWith('draw:'))) {
    const before = await headline(page).textContent();
    if (action.includes('@')) await enter(page, action);
    else if (action.startsWith('swap:'))
      await page.getByLabel('Swapped').selectOption(`swap:${action.split('+').length}`);
    else await page.getByRole('button', { name: /^(Done|Passed)/ }).click();
    if (!action.includes('@')) await expect(headline(page)).not.toHaveText(before);
  }
  await expect(page.locator('.status.over')).toBeVisible();
  await expect(scores(page)).toHaveText(inOrderOfPlay.map(String));
});

test('one player enters their rack and gets hints; a slip is refused or undone', async ({ page }) => {
  await keepScore(page, 'Qwirkle', 'Ben');
  await expect(headline(page)).toHaveText('Ben’s turn');
  const rack = ['red-circle', 'red-square', 'red-diamond', 'blue-star', 'green-star', 'yellow-square'];
  for (const [index, tile] of rack.entries()) {
    await expect(page.locator('.small-rack svg')).toHaveCount(index);
    await fromPalette(page, tile).click();
  }
  await expect(headline(page)).toHaveText('Ann’s turn');
  await expect(button(page, 'Hint')).toBeDisabled();
  await enter(page, 'red-star@0,0');
  await page.locator('.lit[style*="(0px, 100px)"]').click();
  await fromPalette(page, 'blue-square').click();
  await expect(page.getByRole('alert')).toContainText('does not match');
  await enter(page, 'blue-star@0,1');
  await button(page, 'Done +2').click();

  await page.reload();
  await button(page, 'Hint').click();
  await expect(page.locator('.hint')).toBeVisible();
  await place(page, 'red-circle@1,0');
  await button(page, 'Done +2').click();
  await fromPalette(page, 'blue-star').click();
  await expect(headline(page)).toHaveText('Ann’s turn');
  await expect(fromPalette(page, 'blue-star')).toBeDisabled();
  await button(page, 'Takeback').click();
  await expect(headline(page)).toHaveText('Ben’s turn');
  await expect(fromPalette(page, 'blue-star')).toBeEnabled();
  await expect(scores(page)).toHaveText(['2', '2']);
});

test('in Chickapig the players enter their own rolls', async ({ page }) => {
  await keepScore(page, 'Chickapig');
  await button(page, 'The die shows 2').click();
  await slide(page, 'f1-h1');
  await slide(page, 'h1-h14');
  await expect(headline(page)).toHaveText('Ben’s turn');
  await expect(page.getByRole('img', { name: '1 of 6 chickapigs out' })).toBeVisible();
  await expect(page.locator('.die-faces button')).toHaveCount(6);
});
