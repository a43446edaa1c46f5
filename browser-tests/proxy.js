// nginx with TLS on loopback, set up with the `location` block of docs/server.md.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** Makes `key.pem` and `cert.pem` for localhost in `folder`. */
export function makeCertificate(folder) {
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem
    -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE`;
  execFileSync('openssl', request.split(/\s+/), { cwd: folder, stdio: 'pipe' });
}

/** Keeps its files in `folder`, and gives the process. `settings` go into the `server` block. */
export function startProxy(folder, port, serverPort, settings = '') {
  const manual = readFileSync(new URL('../docs/server.md', import.meta.url), 'utf8');
  const location = /^location \/ \{[^}]*\}/m.exec(manual)[0].replace('4747', serverPort);
  makeCertificate(folder);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off;
      ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`).join(' ')}
      server { listen 127.0.0.1:${port} ssl http2; ssl_certificate cert.pem; ssl_certificate_key key.pem; ${settings} ${location} }
    }`,
  );
  return spawn('nginx', ['-e', 'stderr', '-p', folder, '-c', 'nginx.conf'], { stdio: 'inherit' });
}
