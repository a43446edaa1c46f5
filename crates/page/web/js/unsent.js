// The move at each table that the server has not yet answered. It outlasts a reload, and is then sent again.

import { recall, remember } from './lib/storage.js';

/**
 * A command, with the id by which the server knows it if it comes twice, and a move's `place` among the events.
 * @typedef {import('./types.js').Command & {id: string, place?: number}} Order
 */

/** @type {() => Record<string, Order | undefined>} */
const all = () => recall('unsent', {});

/** @type {(table: string) => Order | undefined} */
export const unsentAt = (table) => new Map(Object.entries(all())).get(table);

/** @type {(table: string, move: Order | undefined) => void} */
export const setUnsent = (table, move) => remember('unsent', { ...all(), [table]: move });
