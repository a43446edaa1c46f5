// The classic game can have the boxed game's colours and shapes. The notation stays our own.

import { prefs } from '../../prefs.js';

/** @import { QwirkleRules } from '../../types.js' */

/** @type {Record<string, string>} */
const BOXED_NAMES = { cyan: 'orange', magenta: 'purple', spiral: 'clover', triangle: 'cross' };

/** A screen has one board, which notes here what is played on it, for the words and pictures around it. */
export const onScreen = { grid: /** @type {QwirkleRules} */ ('hex') };

export const isBoxed = (grid = onScreen.grid) => grid === 'classic' && prefs.tiles === 'boxed';

/** `text`, with each colour and shape called what it looks like. @type {(text: string, grid?: QwirkleRules) => string} */
export const asSeen = (text, grid) =>
  isBoxed(grid)
    ? text
        .replace(/\b([Aa]) (?=cyan)/g, '$1n ')
        .replace(/cyan|magenta|spiral|triangle/g, (name) => BOXED_NAMES[name])
    : text;
