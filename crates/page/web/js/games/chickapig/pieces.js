// Gives each piece a lasting identity, so that it is seen to slide from one view to the next.

/** @import { ChickapigView } from '../../types.js' */

/** @typedef {{id: number, seat: number, kind: 'chickapig' | 'haybale', square: string, leaving?: boolean}} Piece */

let lastId = 0;

/** The pieces of `view`, and a chickapig that has just left it. @type {(before: Piece[], view: ChickapigView) => Piece[]} */
export function track(before, view) {
  const standing = view.pieces.flatMap(({ chickapigs, haybales }, index) => [
    ...chickapigs.map((square) => ({ seat: index + 1, kind: /** @type {const} */ ('chickapig'), square })),
    ...haybales.map((square) => ({ seat: index + 1, kind: /** @type {const} */ ('haybale'), square })),
  ]);
  const unmatched = new Set(before.filter(({ leaving }) => !leaving));
  /** @type {(wanted: Omit<Piece, 'id'>, anywhere: boolean) => number | undefined} */
  const claim = ({ seat, kind, square }, anywhere) => {
    const found = [...unmatched].find(
      (old) => old.seat === seat && old.kind === kind && (anywhere || old.square === square),
    );
    if (found) unmatched.delete(found);
    return found?.id;
  };
  const stayed = standing.map((each) => claim(each, false));
  /** @type {Piece[]} */
  const pieces = standing.map((each, index) => ({
    ...each,
    id: stayed[index] ?? claim(each, true) ?? ++lastId,
  }));

  const [from, to] = view.history.findLast((action) => action.includes('-'))?.split('-') ?? [];
  const gone = [...unmatched].find(({ square }) => square === from);
  if (gone) pieces.push({ ...gone, square: to, leaving: true });
  return pieces.sort((a, b) => a.id - b.id);
}
