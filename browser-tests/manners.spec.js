import { execFileSync } from 'node:child_process';
import { INVITED, confirm, drop, inDialog, join, meet, notices, status } from './friends.js';
import {
  ANN,
  BEN,
  button,
  computer,
  dropAll,
  expect,
  headline,
  place,
  sitDown,
  test,
  tokens,
  viewOf,
} from './support.js';

const rack = (page) => page.locator('.racked');
const tilesOn = (page) =>
  rack(page).evaluateAll((tiles) => tiles.map(({ ariaLabel }) => ariaLabel.split(',')[0]).sort());

/** Plays the Qwirkle turn of whoever is to move, up to its last step. */
async function layTiles(page, id) {
  for (let view; !(view = await viewOf(page, id)).legal.includes('done');) await place(page, view.legal[0]);
}

/** Makes every table's last move eight days older. */
function backdateMoves({ home }) {
  const update =
    "UPDATE rooms SET state = json_set(state, '$.moved_ms', json_extract(state, '$.moved_ms') - 8 * 86400000)";
  const script =
    'import sqlite3, sys; sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2])';
  execFileSync('python3', ['-c', script, `${home}/parlour.db`, update]);
}

test('on a shared screen no way of looking back, reloading or waiting shows a hand', async ({ page }) => {
  const from = ['red', 'green', 'blue']
    .flatMap((colour) =>
      ['star', 'circle', 'square', 'star', 'circle', 'diamond'].map((shape) => `${colour}-${shape}`),
    )
    .map((tile) => `draw:${tile}`);
  const id = await sitDown(page, {
    game: 'qwirkle',
    options: { powerups: 0 },
    seats: [ANN, BEN, computer('easy')],
    from: from.join(' '),
    pace_ms: 10_000,
  });
  await button(page, 'Show my tiles').click();
  await layTiles(page, id);
  await button(page, 'Hint').click();
  await expect(page.locator('.hint')).toBeVisible();
  await page.keyboard.press('d');

  await expect(headline(page)).toHaveText('Ben, your turn');
  await expect(button(page, 'Hint')).toBeDisabled();
  for (const lookBack of [button(page, 'Step back'), button(page, 'Go to the start')]) {
    await lookBack.click();
    await expect(headline(page)).toHaveText('An earlier position');
    await expect(page.locator('.racked, .hint')).toHaveCount(0);
  }
  await page.reload();
  await expect(page.locator('.curtain')).toContainText('Pass the screen to Ben');
  await button(page, 'Show my tiles').click();
  await expect(rack(page)).toHaveCount(6);
  const bens = await tilesOn(page);
  expect(bens).toContain('green star');
  await button(page, 'Go to the start').click();
  await expect(headline(page)).toHaveText('An earlier position');
  expect(await tilesOn(page)).toEqual(bens);

  await button(page, 'Back to your turn').click();
  await button(page, 'Swap').click();
  await page.keyboard.press('1');
  await button(page, 'Swap 1 tile').click();
  await expect(headline(page)).toHaveText('Easy is playing…');
  await expect(rack(page)).toHaveCount(0);
});

test('Resign names who resigns, whoever is to move by the time it is confirmed', async ({ page }) => {
  await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await dropAll(page, '4');
  await button(page, 'Resign').click();
  await expect(page.getByRole('dialog')).toContainText('Ben resigns');
  await page.getByRole('dialog').getByLabel('Ann').check();
  await inDialog(page, 'Resign').click();
  await expect(status(page)).toHaveText('Ben winsAnn resigned.');

  await button(page, 'Rematch').click();
  await expect(page.locator('.series')).toHaveText('After 1 game Ben 1 Ann 0');
});

test('a move from another tab does not change who resigns @server', async ({ page }) => {
  await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await button(page, 'Resign').click();
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await dropAll(tab, '4');
  await expect(tokens(page)).toHaveCount(1);
  await inDialog(page, 'Resign').click();
  await expect(status(page)).toHaveText('Ben winsAnn resigned.');
});

test('Random play counts as help, and Reset leaves an old game and its rematch alone', async ({ page }) => {
  const id = await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await button(page, 'Random play').click();
  await button(page, 'Rematch').click();
  await expect(tokens(page)).toHaveCount(0);
  await dropAll(page, '1');
  await page.goto(`/t/${id}`);
  await confirm(page, 'Reset', 'Start again');
  await expect(tokens(page)).toHaveCount(0);
  await page.getByRole('link', { name: 'Games' }).click();
  await expect(page.locator('.game-list li')).toHaveCount(3);
  await expect(page.getByRole('region', { name: 'Finished' })).toContainText('with help');
});

test('one of three leaves, and a computer plays on for the rest @server', async ({ page, visitor }) => {
  const id = await sitDown(page, { game: 'qwirkle', seats: [ANN, INVITED, computer('easy')] });
  const friend = await visitor();
  await join(friend, `/t/${id}`);
  await button(friend, 'Leave').click();
  await expect(friend.getByRole('dialog')).toContainText('Ben leaves, and loses.');
  await inDialog(friend, 'Leave').click();
  await expect(notices(page)).toContainText('Ben has left. A computer plays on');
  await expect(headline(page)).toHaveText('Your turn');
  await expect(status(friend)).toContainText('A computer plays your seat.');
  await expect(rack(friend)).toHaveCount(0);

  await confirm(page, 'Resign');
  await expect(status(friend)).toContainText(/your loss|had left/);
  await expect(page.locator('.player').nth(1)).not.toHaveClass(/winner/);
  await friend.goto('/games');
  await expect(friend.locator('.badge')).toHaveText('Lost');
});

test('a computer plays for somebody who has long been away, until they are back @server', async ({
  page,
  visitor,
  server,
}) => {
  const friend = await visitor();
  const id = await meet(page, friend);
  await drop(page, 4);
  await friend.goto('/');
  await expect(friend.locator('.badge')).toHaveText('Your turn');
  await expect(status(page)).toContainText('Ben is away.');
  await expect(button(page, 'Let a computer play for Ben')).toHaveCount(0);

  await server.kill();
  backdateMoves(server);
  await server.start();
  await confirm(page, 'Let a computer play for Ben', 'Let it play');
  await expect(tokens(page)).toHaveCount(2);
  await expect(notices(page)).toContainText('Ben has been away for long.');
  await friend.getByRole('link', { name: 'Come back' }).click();
  await button(friend, 'Take my seat back').click();
  await expect(notices(page)).toBeEmpty();
  await drop(page, 1);
  await drop(friend, 7);
  expect((await viewOf(page, id)).history).toHaveLength(4);
});

test('a game is called off until both have moved, with no result @server', async ({ page, visitor }) => {
  const friend = await visitor();
  await meet(page, friend);
  await drop(page, 4);
  await confirm(page, 'Call off');
  await expect(status(friend)).toHaveText('Called offNobody wins, and nobody loses.');
  await friend.goto('/games');
  await expect(friend.locator('.badge')).toHaveText('Called off');

  await meet(page, friend);
  await drop(page, 4);
  await drop(friend, 4);
  await expect(button(page, 'Call off')).toHaveCount(0);
});

test('a takeback says what it undoes or why it cannot, and a rematch is an offer @server', async ({
  page,
  visitor,
}) => {
  const friend = await visitor();
  await meet(page, friend);
  await button(friend, 'Retract').click();
  await expect(friend.locator('.refusal')).toHaveText('You have nothing to take back.');
  await drop(page, 4);
  await drop(friend, 4);
  await expect(tokens(page)).toHaveCount(2);
  await button(page, 'Retract').click();
  for (const each of [page, friend])
    await expect(notices(each)).toContainText('1 move of Ann, then 1 move of Ben');
  await button(friend, 'Decline').click();
  await expect(notices(page)).toContainText('Ben declined the takeback.');

  await confirm(page, 'Resign');
  await button(page, 'Rematch').click();
  await expect(notices(friend)).toContainText('Ann offers a rematch.');
  await button(page, 'Withdraw').click();
  await expect(notices(friend)).toBeEmpty();
  await button(page, 'Rematch').click();
  await button(friend, 'Decline').click();
  await expect(notices(page)).toContainText('Ben declined the rematch.');

  await friend.goto('/');
  await button(page, 'Rematch').click();
  await friend.getByRole('link', { name: 'Rematch?' }).click();
  await button(friend, 'Accept').click();
  await expect(headline(friend)).toHaveText('Your turn');
  await expect(page.locator('.series')).toHaveText('After 1 game Ben 1 Ann 0');
});
