/** The analysis board's address for a position. @type {(options: import('../api.js').Options, moves: string[]) => string} */
export function analysisAddress(options, moves) {
  const query = new URLSearchParams(Object.entries(options).map(([key, value]) => [key, String(value)]));
  const written = moves.join(Number(options.width) > 9 ? ',' : '');
  return `analysis${written && '/'}${written}${query.size ? '?' : ''}${query}`;
}
