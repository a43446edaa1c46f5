// Taking all of a player's games and progress to another browser, or between the static site and a server.

import { request } from '../api.js';
import { download } from '../lib/download.js';
import { counted, listed } from '../lib/words.js';

/** @import { Imported } from '../types.js' */

/** Gives what to tell the player. */
export async function exportEverything() {
  const file = await (await request('everything')).blob();
  download(file, 'parlour-everything.json');
  const left = JSON.parse(await file.text()).incomplete
    ? ' It leaves out games that still run with other people, and holds only the latest 5,000.'
    : '';
  return `Import the file wherever you want to go on playing.${left}`;
}

/** The name of the format comes first in such a file. @type {(file: Blob) => Promise<boolean>} */
export const holdsEverything = async (file) => /^\s*\{\s*"everything"/.test(await file.slice(0, 1024).text());

/** Gives what to tell the player. @type {(file: Blob) => Promise<string>} */
export async function importEverything(file) {
  /** @type {Imported} */
  const { games, results, puzzles } = await (
    await request('everything', { method: 'POST', body: file })
  ).json();
  if (!games && !results && !puzzles) return 'All that is in that file is here already.';
  return `Added ${listed([counted(games, 'game'), counted(results, 'result'), counted(puzzles, 'puzzle')])}.`;
}
