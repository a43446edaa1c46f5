// A push service on loopback. It checks each message's signature (RFC 8292), and decrypts it (RFC 8291).

import assert from 'node:assert/strict';
import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { makeCertificate } from './proxy.js';

const bytes = (text) => Buffer.from(text, 'base64url');
const derive = (...inputs) => Buffer.from(hkdfSync('sha256', ...inputs));

function decrypt(body, { pair, auth }) {
  const [salt, sendersKey, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  assert(body[20] === 65 && sealed.length <= body.readUInt32BE(16), 'it is one record');
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), pair.getPublicKey(), sendersKey]);
  const secret = derive(pair.computeSecret(sendersKey), auth, info, 32);
  const key = derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16);
  const cipher = createDecipheriv('aes-128-gcm', key, derive(secret, salt, 'Content-Encoding: nonce\0', 12));
  cipher.setAuthTag(sealed.subarray(-16));
  const padded = Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)));
}

function checkSignature(authorization, serversKey, origin) {
  const [, signed, signature, shownKey] = /^vapid t=(.+)\.(.+), k=(.+)$/.exec(authorization);
  assert.equal(shownKey, serversKey);
  const [x, y] = [1, 33].map((start) => bytes(shownKey).toString('base64url', start, start + 32));
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  assert(verify('sha256', Buffer.from(signed), { key, dsaEncoding: 'ieee-p1363' }, bytes(signature)));
  const [{ alg }, { aud, exp, sub }] = signed.split('.').map((part) => JSON.parse(bytes(part)));
  const hoursLeft = (exp - Date.now() / 1000) / 3600;
  assert(
    alg === 'ES256' && aud === origin && hoursLeft > 0 && hoursLeft < 24 && /^(mailto|https):/.test(sub),
  );
}

export class PushService {
  /** By the path of their endpoint. */
  #devices = new Map();
  /** The path of every request. */
  requests = [];
  faults = [];

  async start(folder) {
    makeCertificate(folder);
    this.certificate = join(folder, 'cert.pem');
    const tls = { cert: readFileSync(this.certificate), key: readFileSync(join(folder, 'key.pem')) };
    this.server = createServer(tls, (request, response) =>
      this.#receive(request, response).catch((fault) => this.faults.push(fault)),
    );
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.host = `localhost:${this.server.address().port}`;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  /** What is sent to the device gathers in its `messages`. Its next requests get its `refusals` first. */
  addDevice() {
    const [path, pair, auth] = [`/${this.#devices.size}`, createECDH('prime256v1'), randomBytes(16)];
    const keys = { p256dh: pair.generateKeys('base64url'), auth: auth.toString('base64url') };
    const subscription = { endpoint: `https://${this.host}${path}`, keys };
    const device = { pair, auth, subscription, serversKey: undefined, messages: [], refusals: [] };
    this.#devices.set(path, device);
    return device;
  }

  async #receive(request, response) {
    const [{ url, headers }, body] = [request, await buffer(request)];
    this.requests.push(url);
    const device = this.#devices.get(url);
    const status = device.refusals.shift() ?? 201;
    response.writeHead(status, { Location: `https://${this.host}/elsewhere` }).end();
    checkSignature(headers.authorization, device.serversKey, `https://${this.host}`);
    assert(request.method === 'POST' && headers['content-encoding'] === 'aes128gcm' && headers.ttl > 0);
    if (status === 201) device.messages.push(decrypt(body, device));
  }
}
