import { request } from '../api.js';

/**
 * Reads the review's stream: lines of progress, and then the review or the reason why there is none.
 * @type {(id: string, signal: AbortSignal, progress: (share: number) => void) => Promise<import('./review.js').Review>}
 */
export async function fetchReview(id, signal, progress) {
  const { body } = await request(`tables/${id}/review`, { signal });
  const reader = /** @type {ReadableStream<BufferSource>} */ (body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let unfinished = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const message of lines.filter(Boolean).map((line) => JSON.parse(line))) {
      if (message.review) return message.review;
      if (message.error) throw new Error(message.error);
      progress(message.done / Math.max(1, message.total));
    }
  }
  throw new Error('The review was cut short.');
}
