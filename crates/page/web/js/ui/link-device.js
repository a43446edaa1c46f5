// Joining this device to the player's others, by a code or a link from one of them.

import { post } from '../api.js';
import { h } from '../lib/dom.js';
import { myGames, refreshGames } from '../my-games.js';
import { prefs, setPrefs } from '../prefs.js';
import { button, field, input, problem } from './controls.js';
import { closeDialog, openDialog } from './dialog.js';
import { form, submitButton } from './options.js';
import { Task } from './task.js';

/** Each browser's own text also names those after it, so the order matters. */
const BROWSERS = {
  Edg: 'Edge',
  Firefox: 'Firefox',
  FxiOS: 'Firefox',
  Chrom: 'Chrome',
  CriOS: 'Chrome',
  Safari: 'Safari',
};
const SYSTEMS = {
  iPhone: 'iPhone',
  iPad: 'iPad',
  Android: 'Android',
  Mac: 'Mac',
  Windows: 'Windows',
  CrOS: 'Chromebook',
  Linux: 'Linux',
};

/** What this device is called in the player's list, such as "Safari on iPhone". */
export const deviceName = () =>
  [BROWSERS, SYSTEMS]
    .flatMap((names) => Object.entries(names).find(([mark]) => navigator.userAgent.includes(mark))?.[1] ?? [])
    .join(' on ');

/** @type {(typed: string) => Promise<void>} */
async function link(typed) {
  // A whole link may have been pasted.
  await post('devices', { code: typed.split('link=').at(-1), name: deviceName() });
  await refreshGames();
  const latest = myGames.tables.find(({ yours, with_others }) => yours.length === 1 && with_others);
  if (latest && !prefs.name) setPrefs({ name: latest.players[latest.yours[0] - 1].name });
}

/** Always asks first, since a link may come from a stranger. @type {(given?: string) => void} */
export function askToLink(given) {
  const linking = new Task();
  let code = given ?? '';
  let isLinked = false;
  const typing = {
    class: 'code',
    placeholder: '____-____',
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: 'false',
  };
  const done = () => [
    h('p', { role: 'status' }, 'Linked. Your games, record and puzzles are now the same on both devices.'),
    button('Done', closeDialog, { class: 'primary large', icon: 'check' }),
  ];
  const question = () =>
    form(
      () => linking.run(() => link(code).then(() => (isLinked = true))),
      given
        ? h(
            'p',
            {},
            'This link comes from another device. Linking makes the two one player, with the same games, record and puzzles.',
          )
        : [
            h(
              'p',
              {},
              'On the device where you already play, open ',
              h('b', {}, 'Games'),
              ', then ',
              h('b', {}, 'Devices'),
              ', and press ',
              h('b', {}, 'Show a code'),
              '.',
            ),
            field(
              'Code',
              input(code, (typed) => (code = typed), typing),
            ),
          ],
      h(
        'p',
        { class: 'caution' },
        'Go on only if the other device is yours. Whoever has it can play your turns and see your tiles, and the games cannot be parted again.',
      ),
      problem(linking.problem),
      submitButton('Link this device', linking.busy),
      button('Not now', closeDialog, { class: 'bare' }),
    );
  openDialog('Is the other device yours?', () => (isLinked ? done() : question()));
}
