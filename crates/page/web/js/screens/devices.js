// The player's devices: adding one, letting one go, and a way back if all are lost.

import { get, post, remove } from '../api.js';
import { h, redraw } from '../lib/dom.js';
import { myGames, refreshGames } from '../my-games.js';
import { dated, roughly } from '../time.js';
import { hasServer } from '../transport.js';
import { icon } from '../ui/art.js';
import { button, problem } from '../ui/controls.js';
import { confirmAndWait, confirmFirst } from '../ui/dialog.js';
import { askToLink, deviceName } from '../ui/link-device.js';
import { share } from '../ui/share.js';
import { Task } from '../ui/task.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { DeviceEntry, DeviceList, LinkCode } from '../types.js' */

const POLL_MS = 2000;

/** @type {(label: string, code: LinkCode) => Child} */
const shared = (label, { link, svg }) => share(label, link, `data:image/svg+xml,${encodeURIComponent(svg)}`);

/** @type {(heading: string, ...children: Child[]) => Child} */
const card = (heading, ...children) => h('section', { class: 'card stack' }, h('h2', {}, heading), children);

const REPLACING = {
  title: 'Replace the recovery link?',
  words:
    'The link that you have kept stops working, wherever you have put it. Keep the new one in its place.',
  no: 'Keep it',
  yes: 'Replace it',
};

/** @type {(device: DeviceEntry, hasRecovery: boolean) => import('../ui/dialog.js').Question} */
function unlinkQuestion({ name, this: isThis, knows_recovery }, hasRecovery) {
  if (!name)
    return {
      title: 'Switch off the recovery link?',
      words:
        'It will stop working. If you then lose your devices, your games, record and puzzles go with them.',
      no: 'Keep it',
      yes: 'Switch off',
    };
  const recovery =
    hasRecovery && knows_recovery ? ' It has seen your recovery link, so that stops working too.' : '';
  const words = `${isThis ? 'This device' : 'It'} starts afresh. Your games, record and puzzles are then only on your other devices.${recovery}`;
  return { title: `Unlink ${name}?`, words, no: 'Keep it', yes: 'Unlink' };
}

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ signal }) {
  if (!hasServer) throw new Error('Devices are linked through a server: run “parlour serve --lan”.');
  /** @type {DeviceList} */
  let list = await get('devices');
  /** @type {{code: LinkCode, lapses: number} | undefined} */
  let offered;
  /** @type {LinkCode | undefined} */
  let recovery;
  /** What became of the last code. @type {string | undefined} */
  let outcome;
  const [adding, recovering] = [new Task(), new Task()];
  const hasRecovery = () => list.devices.some(({ name }) => !name);

  async function refresh() {
    const known = list.devices.map(({ id }) => id);
    list = await get('devices', signal);
    const newcomer = list.devices.find(
      ({ id, name, this: isThis }) => name && !isThis && !known.includes(id),
    );
    if (newcomer) [offered, outcome] = [undefined, `${newcomer.name} is now linked.`];
    else if (offered && offered.lapses <= Date.now())
      [offered, outcome] = [undefined, 'That code has run out.'];
    if (!hasRecovery()) recovery = undefined;
    redraw();
  }
  // The next poll tries again.
  const polling = setInterval(() => document.hidden || refresh().catch(() => {}), POLL_MS);
  signal.addEventListener('abort', () => clearInterval(polling));

  async function makeCode() {
    /** @type {LinkCode} */
    const code = await post('devices/code', { name: deviceName() });
    [offered, outcome] = [{ code, lapses: Date.now() + (code.valid_ms ?? Infinity) }, undefined];
  }

  async function makeRecoveryLink() {
    /** @type {LinkCode} */
    const made = await post('devices/recovery', { name: deviceName() });
    await refresh();
    recovery = made;
  }

  /** @type {(device: DeviceEntry) => Child} */
  function row(device) {
    const question = unlinkQuestion(device, hasRecovery());
    const isOnly = device.name && list.devices.filter(({ name }) => name).length === 1;
    const unlink = () => remove(`devices/${device.id}`).then(refresh).then(refreshGames);
    const since = `${device.this ? 'This device · ' : ''}since ${dated(device.linked_ms)}`;
    return h(
      'li',
      { key: device.id },
      icon(device.name ? 'devices' : 'link'),
      h('span', {}, h('b', {}, device.name ?? 'Recovery link'), h('small', {}, since)),
      isOnly
        ? h('small', {}, 'Your only device: your games would be lost with it.')
        : button(question.yes, () => confirmAndWait(question, unlink)),
    );
  }

  const adder = () =>
    card(
      'Add a device',
      offered
        ? [
            h(
              'p',
              {},
              'Scan this with your other device. Or open Parlour there, go to Games, then Devices, and enter:',
            ),
            h('p', { class: 'code', 'aria-label': 'Code for your other device' }, offered.code.code),
            shared('Link for your other device', offered.code),
            h(
              'p',
              { class: 'caution' },
              `It works once, within ${roughly(offered.code.valid_ms ?? 0)}. It is for you alone: to play with a friend, invite them to a game.`,
            ),
          ]
        : [
            outcome && h('p', { class: 'outcome', role: 'status' }, outcome),
            h('p', {}, 'Show a code on one device, and scan or enter it on the other.'),
            h(
              'div',
              { class: 'row fill' },
              button('Show a code', () => adding.run(makeCode), { class: 'primary', icon: 'plus' }),
              button('Enter a code', () => askToLink()),
            ),
          ],
      problem(adding.problem),
    );

  function recoverer() {
    const make = () => recovering.run(makeRecoveryLink);
    return card(
      'If you lose your devices',
      h('p', {}, 'A recovery link brings your games to any browser, also after its data was cleared.'),
      recovery
        ? [
            shared('Recovery link', recovery),
            h(
              'p',
              { class: 'caution' },
              'Keep it as you would a password, in your notes or your mail. It is shown only now.',
            ),
          ]
        : button(
            hasRecovery() ? 'Replace the recovery link' : 'Make a recovery link',
            () => (hasRecovery() ? confirmFirst(REPLACING, make) : make()),
            { icon: 'link' },
          ),
      problem(recovering.problem),
    );
  }

  return {
    title: () => 'Your devices · Parlour',
    draw: () =>
      h(
        'div',
        { class: 'devices sheet narrow' },
        h(
          'div',
          { class: 'heading' },
          h('h1', {}, 'Your devices'),
          h('p', {}, 'Play one turn on your phone and the next on your laptop, with no account.'),
        ),
        problem(myGames.problem),
        adder(),
        list.devices.length > 1 && card('Linked', h('ul', { class: 'device-list' }, list.devices.map(row))),
        recoverer(),
      ),
  };
}
