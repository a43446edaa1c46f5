// A worker: it starts the program, and runs each job that it is sent.

import { page, post } from './page-thread.js';

/** @import { Engine, ToWorker } from './messages.js' */

/** @type {Engine | undefined} */
let engine;

/** @type {(module: WebAssembly.Module) => Promise<Engine>} */
async function start(module) {
  /** @type {Engine & {default: (source: {module_or_path: WebAssembly.Module}) => Promise<unknown>}} */
  const bindings = await import(new URL('../../engine/parlour.js', import.meta.url).href);
  await bindings.default({ module_or_path: module });
  post({ started: true });
  return bindings;
}

/** @type {(message: ToWorker) => Promise<void>} */
async function handle(message) {
  if ('answer' in message) return page.answer(message.answer);
  page.data = message.data;
  engine ??= await start(message.module);
  post({ returned: await Reflect.apply(engine[message.job.name], undefined, message.job.values) });
}

// As an error of the worker, a failure reaches the page's thread.
onmessage = ({ data }) => void handle(data).catch(reportError);
