import { h } from '../lib/dom.js';
import { prefs, setPrefs } from '../prefs.js';
import { playSound } from '../sound.js';
import { hasServer } from '../transport.js';
import { linkButton, problem, segments } from './controls.js';
import { openDialog } from './dialog.js';
import { Task } from './task.js';

/** @type {[key: 'theme' | 'palette' | 'motion' | 'sound' | 'die' | 'tiles', legend: string, choices: Record<string, string>][]} */
const SETTINGS = [
  ['theme', 'Theme', { auto: 'Automatic', light: 'Light', dark: 'Dark' }],
  ['palette', 'Colours', { standard: 'Standard', 'colour-blind': 'Colour-blind' }],
  ['motion', 'Motion', { auto: 'Automatic', reduced: 'Reduced' }],
  ['sound', 'Sound', { off: 'Off', on: 'On' }],
  ['die', 'My die', { tap: 'I roll it', auto: 'It rolls itself' }],
  ['tiles', 'Classic Qwirkle’s tiles', { parlour: 'Parlour’s', boxed: 'As in the box' }],
];

const NOTIFYING = Object.entries({ false: 'Never', true: 'While open', always: 'Always' });
const REACTIONS = Object.entries({ on: 'Shown', off: 'Muted' });

/** @type {(notifications: typeof import('../notifications.js'), switching: Task) => import('../lib/dom.js').Child} */
const notifyingChoice = ({ notifying, obstacle, setNotifying }, switching) => [
  obstacle()
    ? h('p', { class: 'caution' }, obstacle())
    : segments('Notify me of my turn', NOTIFYING, String(notifying()), (value) =>
        switching.run(() => setNotifying(value === 'always' ? value : value === 'true')),
      ),
  problem(switching.problem),
];

export async function showSettings() {
  // The other settings need no server.
  const notifications = hasServer && (await import('../notifications.js').catch(() => undefined));
  const switching = new Task();
  openDialog('Settings', () => [
    SETTINGS.map(([key, legend, choices]) =>
      segments(legend, Object.entries(choices), prefs[key], (value) => {
        setPrefs({ [key]: value });
        if (key === 'sound') playSound('score');
      }),
    ),
    hasServer && [
      segments('Other players’ reactions', REACTIONS, prefs.reactions, (reactions) =>
        setPrefs({ reactions }),
      ),
      notifications && notifyingChoice(notifications, switching),
      h('div', { class: 'row fill' }, linkButton('Your devices', 'devices', { icon: 'devices' })),
    ],
    linkButton('About Parlour', 'about', { class: 'button bare' }),
  ]);
}
