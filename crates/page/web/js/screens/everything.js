// Taking all of a player's games and progress to another browser, or between the static site and a server.

import { request } from '../api.js';
import { download } from '../lib/download.js';
import { textOf } from '../lib/text-of.js';
import { counted, listed } from '../lib/words.js';

/** @import { Imported } from '../types.js' */

const CUT_SHORT = 'The export broke off before its end, so nothing was saved. Please try again.';

/** The file's last line says what it leaves out. @type {(file: Blob) => Promise<{damage?: string}[]>} */
async function leftOutOf(file) {
  const lastLine = (await file.slice(-(1 << 22)).text()).trimEnd().split('\n').pop() ?? '';
  if (!lastLine.startsWith('"incomplete"')) throw new Error(CUT_SHORT);
  return JSON.parse(`{${lastLine}`).left_out;
}

/** Gives what to tell the player. */
export async function exportEverything() {
  const file = await (await request('everything')).blob().catch((cause) => {
    throw new Error(CUT_SHORT, { cause });
  });
  const leftOut = await leftOutOf(file);
  download(file, 'parlour-everything.json');
  const damaged = leftOut.filter(({ damage }) => damage).length;
  const running = leftOut.length - damaged;
  const lacks = [
    ...(running ? [`${counted(running, 'game')} that you are still playing with others`] : []),
    ...(damaged ? [counted(damaged, 'damaged game')] : []),
  ];
  return `Import the file wherever you want to go on playing.${lacks.length ? ` It leaves out ${listed(lacks)}.` : ''}`;
}

/** The name of the format comes first in such a file. @type {(file: Blob) => Promise<boolean>} */
export const holdsEverything = async (file) =>
  /^\s*\{\s*"everything"/.test(await textOf(file.slice(0, 1024)));

/** Gives what to tell the player. @type {(file: Blob) => Promise<string>} */
export async function importEverything(file) {
  /** @type {Imported} */
  const {
    games,
    results,
    puzzles,
    continued = 0,
    reviews = 0,
  } = await (await request('everything', { method: 'POST', body: file })).json();
  const counts = [counted(games, 'game'), counted(results, 'result'), counted(puzzles, 'puzzle')];
  if (reviews) counts.push(counted(reviews, 'review'));
  const news = [
    games + results + puzzles + reviews > 0 && `Added ${listed(counts)}.`,
    continued > 0 && `Brought ${counted(continued, 'game')} up to date.`,
  ];
  return news.filter(Boolean).join(' ') || 'All that is in that file is here already.';
}
