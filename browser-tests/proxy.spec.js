import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { freePort, startProxy } from './proxy.js';
import { ANN, BEN, dropAll, expect, sitDown, test as base, tokens } from './support.js';

const test = base.extend({
  /** The public address of a server behind nginx, which asks for a password. */
  async proxied({ server }, use) {
    const [port, serverPort] = [await freePort(), await freePort()];
    const url = `https://localhost:${port}`;
    await server.kill();
    await server.start(serverPort, ['--url', url]);
    writeFileSync(join(server.home, 'passwords'), 'family:{PLAIN}secret\n');
    const password = 'auth_basic Parlour; auth_basic_user_file passwords;';
    const nginx = startProxy(server.home, port, serverPort, password);
    const ca = readFileSync(join(server.home, 'cert.pem'));
    /** Gives the status of a request from the loopback address `localAddress`. */
    const post = (path, body, localAddress = '127.0.0.1') =>
      new Promise((resolve, reject) => {
        const headers = { 'Parlour-Key': 'a'.repeat(32), 'X-Forwarded-For': '127.0.0.9' };
        const options = { method: 'POST', auth: 'family:secret', headers, ca, localAddress, family: 4 };
        const asking = request(url + path, options, (answer) => resolve(answer.resume().statusCode));
        asking.on('error', reject).end(body);
      });
    await expect(() => post('/health', '')).toPass();
    await use({ url, post });
    nginx.kill();
  },
});

test('behind nginx with a password, the page plays and a large file is imported @server', async ({
  proxied: { url, post },
  visitor,
}) => {
  const httpCredentials = { username: 'family', password: 'secret' };
  const page = await visitor({ baseURL: url, httpCredentials, ignoreHTTPSErrors: true });
  await sitDown(page, { game: 'four', seats: [ANN, BEN] });
  await dropAll(page, [4, 4]);
  await expect(tokens(page)).toHaveCount(2);
  const record = JSON.stringify({ version: 1, game: 'four', actions: ['4'] });
  expect(await post('/api/import', record.padEnd(2 << 20))).toBe(201);
});

test('behind nginx, one client’s wrong codes lock out nobody else @server', async ({ proxied: { post } }) => {
  const guess = (from) => post('/api/devices', '{"code": "AAAA-AAAA"}', from);
  await expect.poll(() => guess('127.0.0.2'), { intervals: [0] }).toBe(429);
  expect(await guess('127.0.0.3')).toBe(403);
});
