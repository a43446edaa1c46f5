// The people whom the player has finished a game with.

import { get } from './api.js';
import { hasServer } from './transport.js';

/** @import { PeopleList, PersonEntry } from './types.js' */

/** Namesakes get a number, which stays theirs from visit to visit. @type {(list: PeopleList) => PersonEntry[]} */
export const toldApart = ({ people }) =>
  people.map((person) => {
    const namesakes = people.filter(({ name }) => name.toLowerCase() === person.name.toLowerCase());
    const number = namesakes.filter(({ id }) => id <= person.id).length;
    return namesakes.length > 1 ? { ...person, name: `${person.name} (${number})` } : person;
  });

/** The latest first. No screen fails for want of them. @type {() => Promise<PersonEntry[]>} */
export const loadPeople = async () => (hasServer ? get('people').then(toldApart, () => []) : []);
