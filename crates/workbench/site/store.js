// The sets that this browser keeps, in IndexedDB. Each change is one transaction, so a crash leaves all of it or none.
/** @import { Changes } from "./compiler.js" */

/**
 * What a set is at one moment. Every change has a stamp of its own, which the set and each file that it wrote take.
 * @typedef {{ stamp: string, files: Map<string, string> }} Version
 */

const DATABASE = "rift";
const FORMAT = 1;
/** Versions by the set's name; bytes by that name and the path; and the name of the set that was opened last. */
const TABLES = ["sets", "files", "recent"];

/** @type {Version} */
export const NOTHING = { stamp: "", files: new Map() };

export class Store {
  #database;
  #hasAskedToPersist = false;

  static async open() {
    const request = indexedDB.open(DATABASE, FORMAT);
    request.onupgradeneeded = () => {
      for (const table of TABLES) request.result.createObjectStore(table);
    };
    return new Store(await result(request));
  }

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    database.onversionchange = () => database.close();
  }

  /** @returns {Promise<string[]>} */
  names() {
    return this.#within("readonly", async ({ sets }) => (await result(sets.getAllKeys())).map(String));
  }

  /**
   * The set with this name, or else the one that was opened last, or else any.
   * @param {string | null} wanted
   */
  async choose(wanted) {
    const names = await this.names();
    const last = await this.#within("readonly", ({ recent }) => result(recent.get("name")));
    return [wanted, last, ...names].find((name) => names.includes(name));
  }

  /** @param {string} name */
  noteOpened(name) {
    return this.#within("readwrite", async ({ recent }) => void recent.put(name, "name"));
  }

  /**
   * What has changed in a set since this version. There is nothing to give if the set is gone.
   * @param {string} name
   * @param {Version} known
   */
  since(name, known) {
    return this.#within("readonly", async ({ sets, files }) => {
      /** @type {Version | undefined} */
      const version = await result(sets.get(name));
      if (!version) return undefined;
      const paths = version.stamp === known.stamp ? [] : new Set([...known.files.keys(), ...version.files.keys()]);
      const changed = [...paths].filter((path) => known.files.get(path) !== version.files.get(path));
      const contents = await Promise.all(changed.map((path) => result(files.get([name, path]))));
      /** @type {Changes} */
      const changes = new Map(changed.map((path, index) => [path, contents[index] ?? null]));
      return { version, changes };
    });
  }

  /**
   * Changes a set and gives its new version, unless it is no longer at the one that the change was made from.
   * @param {string} name
   * @param {Version} from `NOTHING` creates the set.
   * @param {Changes} changes
   * @returns {Promise<Version | undefined>}
   */
  commit(name, from, changes) {
    if (from !== NOTHING) this.#askToPersist();
    return this.#within("readwrite", async ({ sets, files }) => {
      if (((await result(sets.get(name))) ?? NOTHING).stamp !== from.stamp) return undefined;
      const version = { stamp: crypto.getRandomValues(new Uint32Array(2)).join(), files: new Map(from.files) };
      for (const [path, bytes] of changes) {
        if (bytes) {
          files.put(bytes, [name, path]);
          version.files.set(path, version.stamp);
        } else {
          files.delete([name, path]);
          version.files.delete(path);
        }
      }
      sets.put(version, name);
      return version;
    });
  }

  /** @param {string} name */
  remove(name) {
    return this.#within("readwrite", async ({ sets, files }) => {
      sets.delete(name);
      // An array sorts after every string.
      files.delete(IDBKeyRange.bound([name], [name, []]));
    });
  }

  /** Unless it is asked not to, a browser that runs short of room may clear what a site has stored. */
  #askToPersist() {
    if (!this.#hasAskedToPersist) navigator.storage?.persist().catch(() => {});
    this.#hasAskedToPersist = true;
  }

  /**
   * Gives the work's result once it is on the disk.
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(tables: Record<"sets" | "files" | "recent", IDBObjectStore>) => Promise<Result>} work
   */
  async #within(mode, work) {
    const transaction = this.#database.transaction(TABLES, mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("the change was abandoned"));
    });
    const table = (/** @type {string} */ name) => transaction.objectStore(name);
    const worked = work({ sets: table("sets"), files: table("files"), recent: table("recent") }).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([worked, ended]))[0];
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Why the store failed, for the designer.
 * @param {unknown} error
 */
export function failure(error) {
  return error instanceof Error && error.name === "QuotaExceededError"
    ? "This browser has no more room for your sets"
    : `This browser refuses to keep your set (${error instanceof Error ? error.message : error})`;
}
