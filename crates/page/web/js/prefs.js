// The player's preferences. Each reaches the style sheets as an attribute or a variable on the root.

import { recall, remember } from './lib/storage.js';

const DEFAULTS = {
  name: '',
  theme: 'auto',
  palette: 'standard',
  motion: 'auto',
  sound: 'off',
  die: 'tap',
  tiles: 'parlour',
  reactions: 'on',
  notify: /** @type {boolean | 'always'} */ (false),
  /** The least time before each action of a computer, in milliseconds. */
  pace: 700,
  /** Colours chosen for Four-in-a-Row, by CSS variable. @type {Record<string, string>} */
  colours: {},
};

/** @type {typeof DEFAULTS} */
export const prefs = { ...DEFAULTS, ...recall('prefs', {}) };

const darkSystem = matchMedia('(prefers-color-scheme: dark)');
const stillSystem = matchMedia('(prefers-reduced-motion: reduce)');

export const reducedMotion = () => prefs.motion === 'reduced' || stillSystem.matches;

/** @type {(changes: Partial<typeof DEFAULTS>) => void} */
export function setPrefs(changes) {
  remember('prefs', Object.assign(prefs, changes));
  apply();
}

function apply() {
  const { dataset, style } = document.documentElement;
  dataset.theme = prefs.theme === 'auto' ? (darkSystem.matches ? 'dark' : 'light') : prefs.theme;
  dataset.palette = prefs.palette;
  dataset.motion = reducedMotion() ? 'reduced' : 'full';
  for (const name of [...style]) style.removeProperty(name);
  for (const [name, colour] of Object.entries(prefs.colours)) style.setProperty(name, colour);
}

darkSystem.addEventListener('change', apply);
stillSystem.addEventListener('change', apply);
apply();
