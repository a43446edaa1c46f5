// The review's stream: the turns as they are judged, the last first, and then the whole review.

import { post } from '../api.js';

/** @import { Problem, Review, ReviewLine } from '../types.js' */

/** @type {(answer: Response, report: (progress: Exclude<ReviewLine, {review: Review}>) => void) => Promise<Review>} */
export async function readReview({ body }, report) {
  const reader = /** @type {ReadableStream<BufferSource>} */ (body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  const cutShort = () => Promise.reject(new Error('The review was cut short.'));
  let unfinished = '';
  for (;;) {
    const { done, value } = await reader.read().catch(cutShort);
    if (done) return cutShort();
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines.filter(Boolean)) {
      /** @type {ReviewLine | Problem} */
      const message = JSON.parse(line);
      if ('review' in message) {
        // A notebook that cannot be written is no reason to withhold the review.
        if (message.notebook) await post('notebook', message.notebook).catch(() => {});
        return message.review;
      }
      if ('error' in message) throw new Error(message.error);
      report(message);
    }
  }
}
