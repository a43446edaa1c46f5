import { INVITED, confirm, drop, inDialog, join, meet, notices, status } from './friends.js';
import { ANN, BEN, api, button, computer, expect, headline, sitDown, test, tokens } from './support.js';

const DAY = 86_400_000;
const rows = (page, heading) => page.getByRole('region', { name: heading }).getByRole('listitem');
const makeTable = async (page, seats) => (await api(page, 'tables', { game: 'four', seats })).id;

test('turns come first on the front page, and count in the tab as they arrive @server', async ({
  page,
  visitor,
}) => {
  const friend = await visitor();
  await meet(page, friend);
  await drop(page, 4);
  for (let count = 0; count < 6; count++) await makeTable(page, [ANN, INVITED]);
  await page.getByRole('link', { name: 'Parlour' }).click();
  await expect(rows(page, 'Their turn')).toContainText(['Ben’s turn']);
  await expect(rows(page, 'Invitations').first()).toContainText(/Ann v an open seat.*Invitation open/);
  await expect(page).toHaveTitle('Parlour');

  for (let count = 0; count < 4; count++) await makeTable(page, [ANN, computer('easy')]);
  await drop(friend, 3);
  await expect(rows(page, 'Your turn')).toContainText([/Ann v Ben.*Your turn/, 'Easy', 'Easy']);
  await expect(page).toHaveTitle('(1) Parlour');
  await expect(page.locator('link[rel=icon]')).toHaveAttribute('href', /%3E1%3C/);
  await page.setViewportSize({ width: 360, height: 400 });
  await expect(rows(page, 'Your turn').first()).toBeInViewport({ ratio: 1 });

  await rows(page, 'Your turn').first().getByRole('link').click();
  await drop(page, 4);
  await expect(page).toHaveTitle('Ben to play · Four-in-a-Row');
  await expect(page.locator('link[rel=icon]')).toHaveAttribute('href', '/icon.svg');
});

test('a game of days shows its time, and the end of a turn offers the next game @server', async ({
  page,
  visitor,
}) => {
  const friend = await visitor();
  await page.goto('/new/four?with=online');
  await button(page, 'Get the link').click();
  await expect(page.getByRole('alert')).toContainText('Type your name');
  await expect(page.getByLabel('Seat 1 name')).toBeFocused();
  await page.keyboard.type('Ann');
  await page.getByText('Rule options').click();
  await page.getByLabel('Clock').selectOption('3 days for each turn');
  await button(page, 'Get the link').click();
  await friend.goto(await page.getByLabel('Link to this table').inputValue());
  await expect(friend.locator('.invitation')).toContainText('With a clock: 3 days for each turn.');
  await button(friend, 'Take a seat').click();
  await expect(page.locator('.clock')).toHaveText(['3d 0h', '3d 0h']);
  await drop(page, 4);
  await drop(friend, 4);
  await expect(page.locator('.clock')).toHaveText(['2d 23h', '3d 0h']);
  const slow = page.url();
  await page.goto('/games');
  await expect(rows(page, 'Your turn')).toContainText(['2 days left']);

  await meet(page, friend, { clock: { initial_ms: DAY, each_turn: true } });
  await expect(page).toHaveTitle(/^\(2\) Your turn/);
  await expect(notices(page)).toBeEmpty();
  await drop(page, 1);
  await expect(notices(page)).toContainText('Your turn in Four-in-a-Row with Guest.');
  await page.getByRole('link', { name: 'Next game' }).click();
  await expect(page).toHaveURL(slow);
  await expect(tokens(page)).toHaveCount(2);
});

test('a game is deleted from the list, after a question', async ({ page }) => {
  const id = await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await makeTable(page, [ANN, computer('easy')]);
  await page.getByRole('link', { name: 'Games' }).click();
  await expect(rows(page, 'Your turn')).toContainText([/Easy.*Your turn/, 'Ann’s turn']);
  await confirm(page, 'Delete: Four-in-a-Row, Ann v Ben', 'Keep it');
  await confirm(page, 'Delete: Four-in-a-Row, Ann v Ben', 'Delete');
  await expect(rows(page, 'Your turn')).toContainText(['Easy']);
  await expect(rows(page, 'Your turn')).toHaveCount(1);
  await page.goto(`/t/${id}`);
  await expect(page.getByRole('main')).toContainText('may have been deleted');
});

test('an invitation is cancelled from the list or at its table, and its guests are told @server', async ({
  page,
  visitor,
}) => {
  const friend = await visitor();
  await friend.goto(`/t/${await sitDown(page, { game: 'four', seats: [ANN, INVITED] })}`);
  await expect(button(friend, 'Take a seat')).toBeVisible();
  await page.goto('/');
  await confirm(page, 'Cancel the invitation: Four-in-a-Row, Ann v an open seat', 'Cancel the invitation');
  await expect(rows(page, 'Invitations')).toHaveCount(0);
  await expect(status(friend)).toContainText('invitation cancelled');
  await expect(button(friend, 'Take a seat')).toHaveCount(0);

  await join(friend, `/t/${await sitDown(page, { game: 'qwirkle', seats: [ANN, INVITED, INVITED] })}`);
  await expect(button(page, 'Free Ben’s seat')).toBeVisible();
  await confirm(page, 'Cancel invitation', 'Cancel the invitation');
  await expect(headline(friend)).toHaveText('Called off');
  await expect(page.getByText('Pull up a chair')).toBeVisible();
  expect((await api(page, 'tables')).tables).toEqual([]);
});

test('a watcher and the host can take open seats, and whoever is too late is told @server', async ({
  page,
  visitor,
}) => {
  const id = await sitDown(page, { game: 'four', seats: [INVITED, INVITED] });
  const [quick, late] = [await visitor(), await visitor()];
  await late.goto(`/t/${id}).`);
  await late.getByLabel('Your name').fill('Cl');
  expect(new URL(late.url()).pathname).toBe(`/t/${id}`);

  await button(page, 'Sit down yourself').click();
  await page.getByLabel('Your name').fill('Ann');
  await button(page, 'Take a seat').click();
  await expect(button(page, 'Seat someone here')).toBeVisible();
  await quick.goto(`/t/${id}.`);
  await button(quick, 'Just watch').click();
  await button(quick, 'Take the open seat').click();
  await button(quick, 'Take a seat').click();

  await expect(headline(page)).toHaveText('Your turn');
  await expect(notices(late)).toContainText('taken the last seat, so you are watching');
  await expect(status(late)).toContainText('You are watching.');
  await expect(notices(quick)).toBeEmpty();

  await button(page, 'Call off').click();
  await inDialog(page, 'Free Guest’s seat').click();
  await inDialog(page, 'Free the seat').click();
  await expect(notices(quick)).toContainText('no longer have a seat');
  await button(late, 'Take a seat').click();
  await expect(page.locator('.player').last()).toContainText('Cl');
  await expect(status(quick)).toContainText('You are watching.');
});

test('a new game of Qwirkle survives an early jam, as the form shows', async ({ page }) => {
  await page.goto('/new/qwirkle');
  await page.getByText('Rule options').click();
  await expect(page.getByLabel('an early jam')).toHaveValue('wild');
  await button(page, 'Start the game').click();
  await expect(headline(page)).toBeVisible();
  expect((await api(page, 'tables')).tables[0].options.jam).toBe('wild');
});
