import {
  ANN,
  BEN,
  api,
  board,
  button,
  column,
  computer,
  dropAll,
  expect,
  headline,
  place,
  sitDown,
  slide,
  test,
  tokens,
  viewOf,
} from './support.js';

const SMALL = { width: 5, height: 4 };
const comment = (page) => page.locator('.comment');

test('a hint is shown on the board with its reason, in each game', async ({ page }) => {
  await sitDown(page, { game: 'four', options: SMALL, seats: [ANN, computer('easy')], from: '152535' });
  await button(page, 'Hint').click();
  await expect(page.locator('.hint')).toContainText(/wins/i);
  await page.locator('.suggested').click({ force: true });
  await expect(headline(page)).toHaveText('You win!');
  await expect(page.locator('.hint')).toHaveCount(0);

  // With a hand of one colour the hint is to lay tiles. A swap would show on no cell.
  const shapes = ['triangle', 'diamond', 'square', 'circle', 'star', 'spiral'];
  const from = ['red', 'blue']
    .flatMap((colour) => shapes.map((shape) => `draw:${colour}-${shape}`))
    .join(' ');
  for (const table of [{ game: 'chickapig' }, { game: 'qwirkle', options: { powerups: 0 }, from }]) {
    await sitDown(page, { ...table, seats: [ANN, computer('easy')] });
    await button(page, 'Hint').click();
    await expect(page.locator('.hint')).toBeVisible();
    await expect(page.locator('.advice > g').first()).toBeAttached();
  }

  await sitDown(page, { game: 'four', seats: [ANN, computer('easy')], hints: false });
  await expect(button(page, 'Hint')).toHaveCount(0);
});

test('a review finds the blunder, shows the better move, and lets it be tried again', async ({ page }) => {
  await sitDown(page, { game: 'four', options: SMALL, seats: [ANN, BEN], from: '323235' });
  await dropAll(page, '3');
  await page.getByRole('link', { name: 'Review' }).click();
  await expect(comment(page)).toContainText('4. BenBlunderTurning pointThis turned a win into a loss.');
  await expect(page.locator('.graph .dot.blunder').last()).toBeVisible();
  await expect(tokens(page)).toHaveCount(4);

  await expect(page.locator('.lessons li').first()).toContainText(/turn \d/);
  await button(page, 'Show better').click();
  await expect(comment(page)).toContainText('Column 3');
  await expect(tokens(page)).toHaveCount(3);
  await button(page, 'Step forward').click();
  await expect(tokens(page)).toHaveCount(4);

  await button(page, 'Try again from here').click();
  await expect(headline(page)).toHaveText('Your turn');
  await expect(tokens(page)).toHaveCount(3);
});

test('offline, the board of a review keeps in step with its words @server', async ({ page, server }) => {
  const id = await sitDown(page, { game: 'four', options: SMALL, seats: [ANN, BEN], from: '323235' });
  await dropAll(page, '3');
  await page.goto(`/review/${id}`);
  await expect(comment(page)).toContainText('Turning point');
  await server.kill();
  await button(page, 'Step forward').click();
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await expect(comment(page)).toContainText('4. Ben');
  await expect(tokens(page)).toHaveCount(4);
  await server.start();
  await button(page, 'Step forward').click();
  await expect(comment(page)).toContainText('5. Ann');
  await expect(tokens(page)).toHaveCount(5);
});

test('a long review shows its turns as they are judged, and can be stopped @server', async ({ page }) => {
  const from = '8 9 8 9 7 10 6 16 12 15 4 13 1 2 1 2 1 2';
  const id = await sitDown(page, {
    game: 'four',
    options: { width: 16, height: 16 },
    seats: [ANN, BEN],
    from,
  });
  await dropAll(page, '1');
  // The stream is held back after its first turn, however fast the machine.
  await page.addInitScript(() => {
    const send = fetch;
    window.fetch = async (address, init) => {
      const answer = await send(address, init);
      if (!address.endsWith('/review')) return answer;
      let text = '';
      const gate = new TransformStream({
        start: (output) => init.signal.addEventListener('abort', () => output.error()),
        transform(chunk, output) {
          if (/"turn".*\n/.test(text)) return;
          const before = text.length;
          text = (text + chunk).replace(/("turn".*\n)[^]*/, '$1');
          output.enqueue(text.slice(before));
        },
      });
      void answer.body
        .pipeThrough(new TextDecoderStream())
        .pipeTo(gate.writable, { preventClose: true })
        .catch(() => {});
      return new Response(gate.readable.pipeThrough(new TextEncoderStream()));
    };
  });
  await page.goto(`/review/${id}`);
  await expect(comment(page)).toContainText('19. Ann');
  await button(page, 'Stop').click();
  await expect(page.locator('.overview')).toContainText('Stopped. 1 of 19 turns are judged');
  await button(page, 'Go to the start').click();
  await expect(comment(page)).toContainText('Before turn 19');
});

test('a review of a dice game is an estimate, with luck apart from play', async ({ page }) => {
  const from = 'roll:2 f1-h1 h1-h14 roll:1 b14-a14  roll:1';
  await sitDown(page, { game: 'chickapig', options: { stall: 2 }, seats: [ANN, BEN], from });
  await slide(page, 'b1-a1');
  await page.getByRole('link', { name: 'Review' }).click();
  await expect(page.locator('.scorecard')).toContainText('Chances from luck');
  await expect(page.locator('.scorecard')).toContainText(/estimate/i);
});

test('the analysis board scores columns, keeps variations and the address, and takes pasted moves', async ({
  page,
}) => {
  await page.goto('/analysis/3232?width=5&height=4');
  await expect(page.locator('.verdict')).toHaveCount(5);
  await dropAll(page, '35');
  await expect(page).toHaveURL(/analysis\/323235\?/);
  await expect(page.locator('.verdict.best')).toHaveText('W1');

  await page.keyboard.press('ArrowLeft');
  await expect(tokens(page)).toHaveCount(5);
  await dropAll(page, '3');
  await expect(page.locator('.branch')).toHaveText('3');
  await button(page, 'Move 6, column 5').click();
  await expect(page).toHaveURL(/analysis\/323235\?/);

  await button(page, 'Paste').click();
  await page.getByLabel('Moves, a link or a board').fill('3 2 9');
  await button(page, 'Analyse').click();
  await expect(page.getByRole('alert')).toContainText('9');
  await page.getByLabel('Moves, a link or a board').fill('1. c b 2. c b\n3. c e 4. c');
  await button(page, 'Analyse').click();
  await expect(headline(page)).toHaveText('First player wins');
  await button(page, 'Review').click();
  await expect(comment(page)).toContainText('Blunder');
  expect((await api(page, 'tables')).tables).toEqual([]);
  await button(page, 'Try again from here').click();
  await expect(headline(page)).toHaveText('Your turn');
  await expect(tokens(page)).toHaveCount(3);
});

test('the analysis board keeps moves that outrun the server, up to one that it refuses @server', async ({
  page,
}) => {
  await page.goto('/analysis?width=5&height=4');
  await expect(board(page)).toBeVisible();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/api/position', (route) => held.then(() => route.continue()));
  await page.keyboard.type('33332[415335');
  release();
  await expect(page.getByRole('alert')).toContainText('full');
  await expect(page).toHaveURL(/analysis\/3333415\?/);
  await expect(page.locator('.verdict')).toHaveCount(4);
});

test('a position is set up by placing tokens in any order', async ({ page }) => {
  await page.goto('/analysis?width=5&height=4');
  await button(page, 'Set up').click();
  await expect(headline(page)).toHaveText('Set up a position');
  await dropAll(page, '1234');
  await button(page, 'Analyse').click();
  await expect(page.getByRole('alert')).toBeVisible();
  await page.getByLabel('Removes a token').check();
  await column(page, 4).click();
  await expect(tokens(page)).toHaveCount(3);
  await page.getByLabel('Adds second player’s').check();
  await dropAll(page, '125');
  await button(page, 'Analyse').click();
  await expect(headline(page)).toHaveText('First player to play');
  await expect(column(page, 2)).toHaveAccessibleName('Column 2, 2 tokens: First player, Second player');
  await expect(page.locator('.verdict.best')).toHaveText('W1');
});

test('a puzzle refuses a wrong move, accepts the right ones, and is remembered', async ({
  page,
  visitor,
}) => {
  const other = await visitor();
  await other.goto('/puzzle/four-easy-1');
  await button(other, 'Solution').click();
  await button(other, 'Show me').click();
  await expect(other.locator('.suggested')).toBeVisible();
  const { actions } = await api(other, 'puzzles/four-easy-1/solution', {});

  await page.goto('/puzzles');
  const easy = page.getByRole('article', { name: 'Four-in-a-Row' }).getByRole('link', { name: /^Easy/ });
  await easy.click();
  const { view } = await api(page, 'puzzles/four-easy-1');
  await column(
    page,
    view.legal.find((move) => move !== actions[0]),
  ).click();
  await expect(headline(page)).toHaveText('Not quite');
  await page.goto('/puzzles');
  await expect(easy).toContainText('1 missed');
  await page.getByRole('link', { name: 'easy 1', exact: true }).click();

  await button(other, 'Start again').click();
  for (const solver of [page, other]) {
    for (let ply = 0; ply < actions.length; ply += 2) {
      await expect(tokens(solver)).toHaveCount(view.history.length + ply);
      await column(solver, actions[ply]).click();
    }
  }
  await expect(headline(other)).toHaveText('That’s the line');
  await other.reload();
  await expect(other.locator('.badge')).toHaveText('Solution seen');
  await expect(headline(page)).toHaveText('Solved!');
  await button(page, 'Next puzzle').click();
  await expect(page).toHaveURL(/four-easy-2$/);
  await page.goto('/puzzles');
  await expect(easy).toContainText(/^Easy1 of/);
});

test('Chickapig and Qwirkle puzzles are solved on their boards', async ({ page, visitor }) => {
  const other = await visitor();
  await other.goto('/');
  await page.goto('/puzzle/chickapig-easy-1');
  for (const move of (await api(other, 'puzzles/chickapig-easy-1/solution', {})).actions)
    await slide(page, move);
  await expect(headline(page)).toHaveText('Solved!');

  await page.goto('/puzzle/qwirkle-easy-1');
  const { actions } = await api(other, 'puzzles/qwirkle-easy-1/solution', {});
  for (const action of actions.slice(0, -1)) await place(page, action);
  await page.keyboard.press('d');
  await expect(headline(page)).toHaveText('Solved!');
});

test('a game against the adaptive level goes on the record, and a helped one apart', async ({ page }) => {
  const table = { game: 'four', options: SMALL, seats: [ANN, computer('adaptive')] };
  const id = await sitDown(page, table);
  for (let view = await viewOf(page, id); !view.winners;) {
    const { length } = view.history;
    await expect(tokens(page)).toHaveCount(length);
    await column(page, view.legal[0]).click();
    await expect
      .poll(async () => (view = await viewOf(page, id)).history.length > length && view.to_move !== 2)
      .toBe(true);
  }
  const { winners } = await viewOf(page, id);
  const counts = [[1], [], [2]].map((result) => (`${result}` === `${winners}` ? '1' : '0'));
  await sitDown(page, table);
  await button(page, 'Random play').click();
  await expect(page.locator('.status.over')).toBeVisible();

  await page.getByRole('link', { name: 'Games' }).click();
  await expect(page.locator('.record td')).toHaveText(['Four-in-a-Row', /^Adaptive now \d+/, ...counts, '1']);
});
