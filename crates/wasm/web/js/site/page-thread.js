// What the program in a worker can ask of the page's thread. It asks one thing at a time.

/* global FileReaderSync */

/** @type {(message: import('./messages.js').FromWorker) => void} */
export const post = (message) => postMessage(message);

export const page = {
  /** By name; `null` for what could not be fetched. @type {Map<string, Blob | null>} */
  data: new Map(),
  /** Takes the answer to the question that is open. @type {(answer: string) => void} */
  answer: () => {},
};

/** @type {(text: string) => void} */
export const tell = (text) => post({ told: text });

/** @type {(service: string, values: string) => Promise<string>} */
export const ask = (service, values) =>
  new Promise((resolve) => {
    page.answer = resolve;
    post({ service, values });
  });

/** The bytes of some data, or nothing if it could not be fetched. @type {(name: string) => Uint8Array | undefined} */
export function data(name) {
  const file = page.data.get(name);
  if (file !== undefined)
    return file ? new Uint8Array(new FileReaderSync().readAsArrayBuffer(file)) : undefined;
  post({ lacks: name });
  // The page's thread starts the job again in another worker, so the way that this one ends is no news.
  for (const type of ['error', 'unhandledrejection']) addEventListener(type, (end) => end.preventDefault());
  throw new Error(`${name} is not at hand.`);
}
