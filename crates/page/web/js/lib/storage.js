// What this browser remembers. Where storage is switched off or full, it lasts until the page is closed.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @type {<T>(key: string, fallback: T) => T} */
export function recall(key, fallback) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`parlour.${key}`) ?? 'null') ?? fallback;
  } catch {
    return fallback;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  try {
    localStorage.setItem(`parlour.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
