// The list of people: the score with each, a challenge, and blocking.

import { put, remove } from '../api.js';
import { h, redraw } from '../lib/dom.js';
import { counted } from '../lib/words.js';
import { myGames, refreshGames } from '../my-games.js';
import { loadPeople, toldApart } from '../people.js';
import { dated } from '../time.js';
import { button, iconButton, linkButton } from './controls.js';
import { confirmAndWait, openDialog } from './dialog.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Listing } from '../api.js' */
/** @import { PersonEntry } from '../types.js' */

const SHOWN = 5;

/** @type {(person: PersonEntry) => string} */
function score({ name, wins, losses }) {
  if (wins === losses) return `Level at ${wins}–${losses}`;
  return wins > losses ? `You lead ${wins}–${losses}` : `${name} leads ${losses}–${wins}`;
}

/** @type {(person: PersonEntry, listings: Listing[]) => void} */
const chooseGame = ({ id, name }, listings) =>
  openDialog(`Challenge ${name}`, () =>
    listings.map((game) =>
      linkButton(game.title, `new/${game.name}?against=${id}`, { class: 'button large' }),
    ),
  );

/** @type {(person: PersonEntry) => import('./dialog.js').Question} */
const blockQuestion = ({ name, blocked }) =>
  blocked
    ? { title: `Unblock ${name}?`, words: 'They can challenge you again.', no: 'Not now', yes: 'Unblock' }
    : {
        title: `Block ${name}?`,
        words: 'They can no longer challenge you, or offer a rematch. Games that are running go on.',
        no: 'Not now',
        yes: 'Block',
      };

/** It follows the player's games until `signal` fires. @type {(signal: AbortSignal) => Promise<(listings: Listing[]) => Child>} */
export async function createPeopleList(signal) {
  let people = await loadPeople();
  let isWhole = false;
  const finished = (tables = myGames.tables) => tables.find(({ winners }) => winners)?.id;
  /** @type {(typeof myGames.listeners)[number]} */
  async function follow(before) {
    if (finished(before) === finished()) return;
    people = await loadPeople();
    redraw();
  }
  myGames.listeners.push(follow);
  signal.addEventListener('abort', () => myGames.listeners.splice(myGames.listeners.indexOf(follow), 1));

  /** @type {(person: PersonEntry, listings: Listing[]) => Child} */
  function row(person, listings) {
    const { id, name, games, played_ms, blocked } = person;
    const ask = () =>
      confirmAndWait(blockQuestion(person), async () => {
        people = toldApart(await (blocked ? remove : put)(`people/${id}/block`));
        await refreshGames();
      });
    const history = `${score(person)} in ${counted(games, 'game')}`;
    return h(
      'li',
      { key: id },
      h(
        'span',
        {},
        h('b', {}, name),
        h('small', {}, blocked ? 'Blocked' : history),
        h('small', {}, dated(played_ms)),
      ),
      blocked
        ? button('Unblock', ask, { 'aria-label': `Unblock ${name}` })
        : [
            button('Challenge', () => chooseGame(person, listings), { 'aria-label': `Challenge ${name}` }),
            iconButton('block', `Block ${name}`, ask),
          ],
    );
  }

  return (listings) =>
    people.length > 0 &&
    h(
      'section',
      { class: 'listed', 'aria-label': 'People you have played' },
      h('h2', {}, 'People you have played'),
      h(
        'ul',
        { class: 'people card' },
        people.slice(0, isWhole ? undefined : SHOWN).map((person) => row(person, listings)),
      ),
      !isWhole && people.length > SHOWN && button('Everybody', () => (isWhole = true), { class: 'bare' }),
    );
}
