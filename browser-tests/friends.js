// Short cuts to a table with people at several screens.

import { ANN, button, column, expect, headline, sitDown } from './support.js';

export const INVITED = { kind: 'invited' };

export const inDialog = (page, name) => button(page.getByRole('dialog'), name);
export const notices = (page) => page.locator('.notices');
export const status = (page) => page.locator('.status');

export async function join(page, link, name = 'Ben') {
  await page.goto(link);
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Take a seat').click();
  await expect(button(page, 'Take a seat')).toHaveCount(0);
}

/** Ann, on `page`, starts a game of Four-in-a-Row against Ben, on `friend`. */
export async function meet(page, friend, terms) {
  const id = await sitDown(page, { game: 'four', seats: [ANN, INVITED], ...terms });
  await join(friend, `/t/${id}`);
  return id;
}

/** Waits for the turn, and for the server to have the move. */
export async function drop(page, number) {
  await expect(headline(page)).toHaveText('Your turn');
  await column(page, number).click();
  await expect(headline(page)).not.toHaveText(/Your turn|Sending|Offline/);
}

export async function confirm(page, first, second = first) {
  await button(page, first).click();
  await inDialog(page, second).click();
}
