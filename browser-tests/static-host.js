// The least of static hosts: it serves the site from a folder, rewrites nothing, and sends no special header.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const SITE = fileURLToPath(new URL('../dist/site', import.meta.url));
const FOLDER = '/some/folder/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

export class StaticHost {
  /** Where the files are. A test may put another version there. */
  files = SITE;
  /** The names of the files that were served. */
  served = [];
  /** A test may answer for a file itself, or never, by giving `true`. */
  meddle = () => false;

  /** Starts on a free port, and after that on the same one. */
  async start() {
    this.server = createServer(async (request, response) => {
      const { pathname } = new URL(request.url, 'http://localhost');
      const name = pathname.slice(FOLDER.length) || 'index.html';
      if (this.meddle(name, response)) return;
      const file = pathname.startsWith(FOLDER) && (await readFile(join(this.files, name)).catch(() => false));
      if (!file) return response.writeHead(404).end();
      this.served.push(name);
      response
        .writeHead(200, { 'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream' })
        .end(file);
    });
    await once(this.server.listen(this.url ? new URL(this.url).port : 0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}${FOLDER}`;
  }

  async kill() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  remove = () => this.kill();
}
