// What the player should know about this browser, on every screen, until it is put right or dismissed.

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** Shows `words` once. @type {(words: string) => void} */
export function warn(words) {
  if (shown.has(words)) return;
  const warning = Object.assign(document.createElement('p'), { className: 'problem warning', role: 'alert' });
  const dismiss = Object.assign(document.createElement('button'), {
    textContent: 'OK',
    onclick: () => warning.remove(),
  });
  warning.append(words, dismiss);
  shown.set(words, warning);
  document.body.append(warning);
}

/** @type {(words: string) => void} */
export function withdraw(words) {
  shown.get(words)?.remove();
  shown.delete(words);
}
