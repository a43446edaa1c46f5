// Tells screen readers what has happened.

const KEPT = 8;

/** @type {(text: string) => void} */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById('announcements'));
  log.append(Object.assign(document.createElement('p'), { textContent: text }));
  if (log.childElementCount > KEPT) log.firstElementChild?.remove();
}
