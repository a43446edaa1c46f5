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

/** The solver cannot wait for a promise in mid-search, and a worker may block. */
export function book() {
  if (!page.book) return undefined;
  const request = new XMLHttpRequest();
  request.open('GET', page.book, false);
  request.responseType = 'arraybuffer';
  try {
    request.send();
    if (request.status === 200) return new Uint8Array(request.response);
  } catch {
    // There is no network, which is told below like any other failure.
  }
  post({ lacks: 'book' });
  // It is not tried again until the next job.
  page.book = '';
  return undefined;
}
