// The browser's database. A released step never changes: a new format is a new step at the end.

/** Step `n` takes a database from version `n` to `n + 1`. @type {((database: IDBDatabase, upgrade: IDBTransaction) => void)[]} */
const MIGRATIONS = [
  (database) => {
    database.createObjectStore('tables', { keyPath: 'id' }).createIndex('latest', ['running', 'updated_ms']);
    database.createObjectStore('results', { keyPath: 'id' });
    database.createObjectStore('puzzles', { keyPath: 'id' });
  },
  (database, upgrade) => {
    database.createObjectStore('notebook', { keyPath: 'id' });
    upgrade.objectStore('results').createIndex('finished', 'finished_ms');
    upgrade.objectStore('tables').createIndex('twins', 'terms.record_id');
    const rows = upgrade.objectStore('tables').openCursor();
    rows.onsuccess = () => {
      const row = rows.result?.value;
      // As in `Record::id_from_start`.
      if (row?.terms)
        rows.result?.update({ ...row, terms: { ...row.terms, record_id: `began-${row.started_ms}` } });
      rows.result?.continue();
    };
  },
];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

async function open() {
  const request = indexedDB.open('parlour', MIGRATIONS.length);
  request.onupgradeneeded = ({ oldVersion }) =>
    MIGRATIONS.slice(oldVersion).forEach((step) =>
      step(request.result, /** @type {IDBTransaction} */ (request.transaction)),
    );
  const database = await resultOf(request);
  // A later version of the site, in another tab, is waiting to upgrade it.
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Does `work` whole or not at all. When this settles, any change is on the disk.
 * @type {<T>(mode: IDBTransactionMode, work: (store: (name: string) => IDBObjectStore) => Promise<T>) => Promise<T>}
 */
export async function transact(mode, work) {
  try {
    const database = await (opening ??= open());
    const transaction = database.transaction(database.objectStoreNames, mode, {
      durability: 'strict',
    });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const worked = work((name) => transaction.objectStore(name)).catch((error) => {
      transaction.abort();
      throw error;
    });
    return (await Promise.all([worked, committed]))[0];
  } catch (error) {
    // The browser may have closed it, so the next use opens it anew.
    opening = undefined;
    throw error;
  }
}
