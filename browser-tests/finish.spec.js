// The end of a game, a goal and a Qwirkle.

import {
  ANN,
  BEN,
  PHONE,
  board,
  button,
  computer,
  dropAll,
  expect,
  headline,
  laid,
  place,
  sitDown,
  slide,
  test,
  tokens,
} from './support.js';
import { guide } from '../crates/page/web/js/games/chickapig/guide.js';

const card = (page) => page.getByRole('region', { name: 'The result' });
const flakes = (page) => page.locator('.confetti i');

test('a win is cheered, and on a phone its card is in sight beside the winning line', async ({ visitor }) => {
  const page = await visitor({ ...PHONE, reducedMotion: 'no-preference' });
  await sitDown(page, { game: 'four', seats: [ANN, BEN], from: '121212' });
  await dropAll(page, '1');
  await expect(flakes(page).first()).toHaveClass('seat-1');
  await expect(card(page).getByRole('listitem')).toHaveText(['Ann, winner1', 'Ben0']);
  await expect(button(card(page), 'Rematch')).toBeInViewport({ ratio: 1 });
  await expect(card(page).getByRole('link', { name: 'Review' })).toBeInViewport({ ratio: 1 });
  const lowest = Math.max(
    ...(await page
      .locator('.winning')
      .evaluateAll((rings) => rings.map((ring) => ring.getBoundingClientRect().bottom))),
  );
  await expect.poll(async () => (await card(page).boundingBox()).y).toBeGreaterThan(lowest);

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await button(card(page), 'Best turn, by Ann The winning token, in column 1').click();
  await expect(flakes(page)).toHaveCount(0);
  await button(card(page), 'Rematch').click();
  await expect(tokens(page)).toHaveCount(0);
  await expect(card(page)).toHaveCount(0);
});

test('a loser gets the card without the confetti', async ({ visitor }) => {
  const page = await visitor({ reducedMotion: 'no-preference' });
  await sitDown(page, { game: 'four', seats: [computer('medium'), ANN], from: '121212' });
  await expect(card(page).locator('.winner')).toContainText('Medium');
  await expect(flakes(page)).toHaveCount(0);
});

test('a goal is marked until the next move, and the last one stays in its gate', async ({ page }) => {
  const script = [guide.from, ...guide.steps.flatMap(({ line, replies = [] }) => [...line, ...replies])];
  await sitDown(page, { game: 'chickapig', seats: [ANN, BEN], from: script.slice(0, -3).join(' ') });
  const goal = board(page).getByRole('img', { name: 'Goal on g14' });
  await slide(page, 'g1-g14');
  await expect(goal).toHaveText('Goal!');
  await slide(page, 'm1-g1');
  await expect(goal).toHaveCount(0);
  await slide(page, 'g1-g14');
  await expect(headline(page)).toHaveText('Ann wins');
  await page.reload();
  await expect(goal.locator('.champion')).toBeVisible();
  await expect(card(page).locator('.final-score b')).toHaveText(['6', '2']);
  await button(card(page), 'Best turn, by Ann 2 chickapigs out in 4 moves').click();
  await expect(headline(page)).toHaveText('An earlier position');
  await expect(page.getByRole('img', { name: '3 of 6 chickapigs out' })).toBeVisible();
});

test('a Qwirkle glows until the next tile, and is the best turn of the game', async ({ page }) => {
  const shapes = ['triangle', 'diamond', 'square', 'circle', 'star', 'spiral'];
  const from = [
    ...['red', 'blue'].flatMap((colour) => shapes.map((shape) => `draw:${colour}-${shape}`)),
    ...shapes.map((shape, index) => `red-${shape}@${index},0`),
  ];
  await sitDown(page, { game: 'qwirkle', options: { powerups: 0 }, seats: [ANN, BEN], from: from.join(' ') });
  await button(page, 'Show my tiles').click();
  await button(page, 'Done +12').click();
  await expect(page.locator('.burst.cheer')).toHaveText('Qwirkle! +12');
  await expect(page.locator('.turn-score .cheer')).toBeVisible();
  await expect(page.locator('.laid.cheering')).toHaveCount(6);
  await button(page, 'Show my tiles').click();
  await place(page, 'blue-triangle@0,-1');
  await expect(laid(page)).toHaveCount(7);
  await expect(page.locator('.laid.cheering, .band.qwirkle')).toHaveCount(0);
  await button(page, 'Resign').click();
  await button(page.getByRole('dialog'), 'Resign').click();
  await expect(card(page)).toContainText('Best turn, by Ann 12 points with 6 tiles');
});
