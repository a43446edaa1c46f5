// Style sheets that only some screens need.

import { asset } from './address.js';
import { promptly } from './patience.js';

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @type {(name: string) => Promise<unknown>} */
export function loadStyles(name) {
  const sheet =
    sheets.get(name) ??
    new Promise((onload, reject) => {
      const onerror = () => {
        sheets.delete(name);
        reject(new Error('Parlour cannot be reached.'));
      };
      const link = { rel: 'stylesheet', href: asset(`css/${name}.css`), onload, onerror };
      document.head.append(Object.assign(document.createElement('link'), link));
    });
  sheets.set(name, sheet);
  return promptly(sheet);
}
