import { join } from 'node:path';
import { board, expect, test } from './support.js';

test('a class watches a tournament fill up, and opens a game @server', async ({ page, server }) => {
  const folder = join(server.home, 'final');
  const play = (shard) =>
    server.run([...'arena four easy medium --games 4 --seed 7 --shard'.split(' '), shard, '--save', folder]);
  play('1/2');
  await server.kill();
  await server.start(undefined, ['--arena', folder]);
  await page.goto('/');
  await page.getByRole('link', { name: 'See the standings' }).click();
  await expect(page.getByText('2 of 4 games played.')).toBeVisible();

  play('2/2');
  await expect(page.getByText('Finished: 4 games among 2 players.')).toBeVisible();
  await page.locator('#standings').getByRole('link', { name: 'easy' }).click();
  await page.getByRole('link', { name: 'Replay' }).first().click();
  await expect(board(page)).toBeVisible();
  await page.getByRole('link', { name: 'See the standings' }).click();
  await expect(page.locator('#standings')).toBeVisible();
});
