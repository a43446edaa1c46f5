/** Ample for a few small files on a slow line. */
const PATIENCE_MS = 30_000;

/** A browser may wait many minutes for a network that has gone silent. @type {<T>(loading: Promise<T>) => Promise<T>} */
export const promptly = (loading) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(reject, PATIENCE_MS, new Error('Parlour cannot be reached.'));
    void loading.then(resolve, reject).finally(() => clearTimeout(timer));
  });
