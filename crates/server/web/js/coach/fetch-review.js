import { request } from '../api.js';

/**
 * @typedef {import('../table/moves.js').Turn & {number: number, chances: number[], mark: string | null,
 *   luck: number | null, words: string, better: {actions: string[], reason: string} | null}} ReviewedTurn
 * @typedef {{exact: boolean, basis: string, summary: string, start: number[], turning_point: number | null, turns: ReviewedTurn[],
 *   seats: {name: string, best: number, inaccuracies: number, mistakes: number, blunders: number, lost: number,
 *   luck: number | null}[]}} Review
 */

/**
 * Reads the review's stream: lines of progress, and then the review or the reason why there is none.
 * @type {(id: string, signal: AbortSignal, progress: (share: number) => void) => Promise<Review>}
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
