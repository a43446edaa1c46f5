import { prefs, setPrefs } from '../prefs.js';
import { playSound } from '../sound.js';
import { segments } from './controls.js';
import { openDialog } from './dialog.js';

/** @type {[key: 'theme' | 'palette' | 'motion' | 'sound', legend: string, choices: Record<string, string>][]} */
const SETTINGS = [
  ['theme', 'Theme', { auto: 'Automatic', light: 'Light', dark: 'Dark' }],
  ['palette', 'Colours', { standard: 'Standard', 'colour-blind': 'Colour-blind' }],
  ['motion', 'Motion', { auto: 'Automatic', reduced: 'Reduced' }],
  ['sound', 'Sound', { off: 'Off', on: 'On' }],
];

export function showSettings() {
  openDialog('Settings', () =>
    SETTINGS.map(([key, legend, choices]) =>
      segments(legend, Object.entries(choices), prefs[key], (value) => {
        setPrefs({ [key]: value });
        if (key === 'sound') playSound('score');
      }),
    ),
  );
}
