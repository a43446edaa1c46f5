// A real `parlour serve`, with a data folder of its own.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const PROGRAM = process.env.PARLOUR ?? fileURLToPath(new URL('../target/debug/parlour', import.meta.url));

export class Server {
  home = mkdtempSync(join(tmpdir(), 'parlour-'));
  env = { ...process.env, PARLOUR_HOME: this.home };

  /** Starts on a free port, and after that on the same one. */
  async start(port = this.url ? new URL(this.url).port : 0, flags = []) {
    const words = ['serve', '--port', String(port), '--json', '--no-open', ...flags];
    this.process = spawn(PROGRAM, words, { env: this.env });
    let log = '';
    this.process.stderr.on('data', (text) => (log += text));
    const line = await new Promise((resolve, reject) => {
      createInterface(this.process.stdout).once('line', resolve);
      this.process.once('error', reject).once('close', () => reject(new Error(`The server stopped: ${log}`)));
    });
    ({ url: this.url, owner_url: this.ownerUrl } = JSON.parse(line));
  }

  /** Runs another command on the same data. */
  run(words, input) {
    return execFileSync(PROGRAM, words, { env: this.env, input, stdio: 'pipe' });
  }

  async kill() {
    if (this.process?.kill('SIGKILL')) await once(this.process, 'exit');
  }

  async remove() {
    await this.kill();
    rmSync(this.home, { recursive: true });
  }
}
