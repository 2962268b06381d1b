// The IndexedDB store of stored keys. Its names are part of a released format: see docs/formats.md.
import { QteslaError, reasonOf } from '../errors.js';

const DATABASE = 'qtesla-stored-keys';
const STORE = 'keys';

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Runs one transaction. Resolves to the result of `ask`'s request once any change is on disk. */
async function transact<T>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  let database: IDBDatabase | undefined;
  try {
    database = await openDatabase();
    // By default a browser may report success before the disk has the data.
    const transaction = database.transaction(STORE, mode, { durability: 'strict' });
    const request = ask(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? 'the transaction was aborted');
    });
    return request.result;
  } catch (cause) {
    throw new QteslaError(
      'ERR_BACKEND_UNAVAILABLE',
      `A stored key needs a browser's IndexedDB, which is missing or failed here: ${reasonOf(cause)}`,
      { cause },
    );
  } finally {
    // An open connection would block the application's own deleteDatabase.
    database?.close();
  }
}

/** A list of one record or none, so that a record of `undefined` is not taken for none. */
export function findRecords(name: string): Promise<unknown[]> {
  return transact('readonly', (store) => store.getAll(name));
}

/** Stores `record` unless the name has one. Resolves to what `findRecords` would have before. */
export function addIfAbsent(name: string, record: unknown): Promise<unknown[]> {
  return transact('readwrite', (store) => {
    const request = store.getAll(name);
    request.onsuccess = () => request.result.length === 0 && store.add(record, name);
    return request;
  });
}

export function deleteRecord(name: string): Promise<undefined> {
  return transact('readwrite', (store) => store.delete(name));
}
