// Small helpers for sentences and numbers.

/** @type {(count: number, noun: string, nouns?: string) => string} */
export const counted = (count, noun, nouns = `${noun}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : nouns}`;

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(items: string[]) => string} */
export const listed = (items) => new Intl.ListFormat('en-GB').format(items);

/** @type {(share: number, digits?: number) => string} */
export const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;

/** The numbers from 0 up to `length`, without it. @type {(length: number) => number[]} */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** The referee speaks of "seat 2", or of Chickapig's O and X, where the page has names. @type {(text: string, names: string[]) => string} */
export const withNames = (text, names) =>
  text.replace(/\b(?:[Ss]eat ([1-4])|([OX]))'s\b/g, (whole, number, letter) => {
    const name = names[number ? number - 1 : 'OX'.indexOf(letter)];
    if (name === 'You') return 'your';
    return name ? `${name}'s` : whole;
  });
