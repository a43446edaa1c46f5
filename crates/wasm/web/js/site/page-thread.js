// What the program in a worker can ask of the page's thread. It asks one thing at a time.

/** @type {(message: import('./messages.js').FromWorker) => void} */
export const post = (message) => postMessage(message);

export const page = {
  /** The address of the solver's book. */
  book: '',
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

/**
 * The program cannot wait for a promise in mid-call, and a worker may block.
 * @type {(address: string | URL) => Uint8Array<ArrayBuffer> | undefined}
 */
function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open('GET', address, false);
  request.responseType = 'arraybuffer';
  try {
    request.send();
  } catch {
    // There is no network, which leaves the status at 0.
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

export function book() {
  if (!page.book) return undefined;
  const bytes = fetchNow(page.book);
  if (!bytes) {
    post({ lacks: 'book' });
    // It is not tried again until the next job.
    page.book = '';
  }
  return bytes;
}
