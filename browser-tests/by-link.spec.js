// Two people with no server between them send each other a link after each turn.

import { api, button, column, expect, headline, test, tokens } from './support.js';

/** Plays, and gives the link that is then offered. */
async function playAndSend(page, number) {
  await column(page, number).click();
  const link = await page.getByLabel(/^The link for/).inputValue();
  await page.keyboard.press('Escape');
  return link;
}

test('a turn by link continues one game in the list of each player, to its end @site', async ({
  page: ann,
  visitor,
}) => {
  const ben = await visitor();
  await ann.goto('/new/four');
  await ann.getByRole('radio', { name: 'By link' }).check();
  await ann.getByLabel('Seat 1 name').fill('Ann');
  await ann.getByLabel('Seat 2 name').fill('Ben');
  await button(ann, 'Start the game').click();

  const first = await playAndSend(ann, 1);
  await expect(headline(ann)).toHaveText('Ben to play');
  let link = first;
  for (const [page, number] of [
    [ben, 2],
    [ann, 1],
    [ben, 2],
    [ann, 1],
    [ben, 2],
  ]) {
    await page.goto(`${link}.`);
    await expect(headline(page)).toHaveText('Your turn');
    link = await playAndSend(page, number);
  }
  await ben.goto(first);
  await expect(tokens(ben)).toHaveCount(6);

  await ann.goto(link);
  await column(ann, 1).click();
  await expect(headline(ann)).toHaveText('You win!');
  await button(ann, 'Send the result').click();
  await ben.goto(await ann.getByLabel('The link for Ben').inputValue());
  await expect(headline(ben)).toHaveText('Ann wins');
  await expect(button(ben, 'Send the result')).toHaveCount(0);
  for (const [index, page] of [ann, ben].entries()) {
    expect((await api(page, 'tables')).tables).toMatchObject([{ winners: [1], yours: [index + 1] }]);
  }
});
