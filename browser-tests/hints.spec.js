// What a hint shows, as the player follows it.

import { ANN, button, computer, expect, place, sitDown, slide, test } from './support.js';

const seats = [ANN, computer('easy')];
const hint = (page) => page.locator('.hint');

/** The coach's answer is fixed, so that these tests are of the page alone. */
const answerWith = (page, actions, reason) =>
  page.route('**/hint', (route) => route.fulfill({ json: { actions, reason, exact: false } }));

const RACK = ['red-star', 'red-star', 'red-circle', 'blue-square', 'green-spiral', 'yellow-diamond'];
const qwirkle = {
  game: 'qwirkle',
  options: { rules: 'classic' },
  seats,
  position: { board: ['red-square@0,0'], hand: RACK },
};

test('a reason is not kept once the position has changed', async ({ page }) => {
  const board = Array(14).fill('..............');
  board.splice(6, 3, 'O.......@...@@', '@.............', '####X.........');
  await sitDown(page, { game: 'chickapig', seats, position: { board, to_move: 1, moves_left: 2 } });
  await button(page, 'Hint').click();
  await expect(hint(page)).toContainText(/a8–h8h8–h14.*wins/is);
  await slide(page, 'a8-h8');
  await expect(hint(page)).toHaveText('h8–h14That finishes the hinted turn.');
});

test('a Qwirkle hint marks one of twin tiles, and pins the cells that it names @server', async ({ page }) => {
  await sitDown(page, qwirkle);
  await answerWith(page, ['red-star@1,0', 'done'], 'Lay it on 1,0, and watch -1,0 as well as 1,0.');
  await button(page, 'Hint').click();
  await expect(hint(page)).toContainText('Lay it on cell A, and watch cell B as well as cell A.');
  await expect(page.getByRole('img', { name: 'Cell B is -1,0' })).toBeVisible();
  await expect(page.locator('.racked.advised')).toHaveCount(1);
  await place(page, 'red-star@1,0');
  await expect(hint(page)).toHaveText('Press DoneThat finishes the hinted turn.');
  await expect(page.locator('.pins g')).toHaveCount(0);
});

test('a hint to swap shows which tiles @server', async ({ page }) => {
  await sitDown(page, qwirkle);
  await answerWith(page, ['swap:red-star+blue-square'], '');
  await button(page, 'Hint').click();
  await expect(hint(page).getByRole('img')).toHaveCount(2);
  await expect(hint(page).getByRole('img', { name: 'blue square' })).toBeVisible();
  await expect(page.locator('.racked.advised')).toHaveCount(2);
});
