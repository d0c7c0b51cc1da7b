// Keeps the editor's files in IndexedDB, and in step with other tabs.
//
// The editor works on files in its own memory, and hands each change here. All changes that wait go into one transaction,
// so a recovery copy is never removed unless the save that made it needless is kept too. If that fails, they wait on, and
// are tried again with the next change.

import { readJournals, removeJournal, writeJournal } from "./journal.js";

/** @import { Host } from "./hedgerow.js" */
/** @import { Change } from "./journal.js" */

const NAME = "hedgerow";
const FILES = "files";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {unknown} error
 * @returns {string}
 */
function faultOf(error) {
  if (error instanceof Error && error.name === "QuotaExceededError") {
    return "The browser's storage is full.";
  }
  return `The browser refuses to store files for this page (${error instanceof Error ? error.name : error}).`;
}

/**
 * @param {Change} file
 * @returns {Change}
 */
function asBackup(file) {
  return { ...file, path: `${file.path}.${file.modified.toFixed()}.bak` };
}

export class Shelf {
  /** @type {string | undefined} Why changes are not being kept. */
  fault;
  /** @type {Host | undefined} */
  #host;
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Map<string, Change>} The changes that are not kept yet. */
  #waiting = new Map();
  /** @type {Map<string, string>} The stamp of each file, as this tab last read it. */
  #stamps = new Map();
  /** @type {Promise<void> | undefined} */
  #flushing;
  /** @type {Set<string>} The sessions whose journals are needless once no change waits. */
  #journals = new Set();
  #writings = 0;
  #session;
  #otherTabs = new BroadcastChannel("hedgerow files");

  /** @param {string} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * Gives the editor all that is stored. If that cannot be read, nothing is ever written over it.
   * @param {Host} host
   * @param {string[]} others The sessions of other tabs.
   * @returns {Promise<void>}
   */
  async open(host, others) {
    this.#host = host;
    try {
      const request = indexedDB.open(NAME, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(FILES, { keyPath: "path" });
      const database = await resultOf(request);
      this.#otherTabs.onmessage = ({ data }) => this.#readAgain(database, data);
      /** @type {Change[]} */
      const stored = await resultOf(database.transaction(FILES).objectStore(FILES).getAll());
      for (const file of stored) {
        this.#restore(file.path, file);
      }
      this.#takeUpJournals(new Map(stored.map((file) => [file.path, file])), others);
      database.onclose = () => this.#setFault("The browser has cleared or closed this page's storage.");
      this.#database = database;
    } catch (error) {
      this.#setFault(faultOf(error));
    }
  }

  /**
   * @param {Map<string, Change>} stored
   * @param {string[]} others
   */
  #takeUpJournals(stored, others) {
    for (const [session, changes] of readJournals(others)) {
      this.#journals.add(session);
      for (let change of changes) {
        const old = this.#waiting.get(change.path) ?? stored.get(change.path);
        if (old && old.modified >= change.modified) {
          // It was stored after all, or another tab has written the file since.
          if (old.stamp.startsWith(`${session}.`) || !change.bytes || this.#isEditorsOwn(change.path)) {
            continue;
          }
          change = asBackup(change);
        }
        this.#waiting.set(change.path, change);
        this.#host?.restore(change.path, change.bytes, change.modified);
      }
    }
  }

  /**
   * @param {string} path
   * @param {Uint8Array | undefined} bytes None removes the file.
   * @param {number} modified
   */
  keep(path, bytes, modified) {
    const stamp = `${this.#session}.${++this.#writings}`;
    this.#waiting.set(path, { path, bytes, modified, stamp });
    this.flush();
  }

  /** @returns {Promise<void>} Ends when all that waits has been tried. */
  flush() {
    this.#flushing ??= this.#writeAll();
    return this.#flushing;
  }

  /**
   * For a page that may be about to end, and cannot wait for an answer.
   * @returns {boolean} Whether it can end without a loss.
   */
  noteWhatWaits() {
    const changes = [...this.#waiting.values()];
    const isNoted = changes.length > 0 && writeJournal(this.#session, changes);
    if (isNoted) {
      this.#journals.add(this.#session);
    }
    return (isNoted && !this.fault) || !changes.some(({ path, bytes }) => bytes && this.#host?.isWork(path));
  }

  /** @returns {Promise<void>} */
  async #writeAll() {
    // The rest of the editor's changes of this moment come first.
    await Promise.resolve();
    for (let tried = -1; this.#database && tried < this.#writings && this.#waiting.size > 0; ) {
      tried = this.#writings;
      try {
        if (this.fault) {
          // What the user deletes to make room must not fail along with what found no room.
          const changes = [...this.#waiting.values()];
          await this.#write(changes.filter((change) => !change.bytes && !this.#isEditorsOwn(change.path)));
        }
        await this.#write([...this.#waiting.values()]);
        this.#setFault(undefined);
      } catch (error) {
        this.#setFault(faultOf(error));
      }
    }
    if (this.#waiting.size === 0) {
      this.#journals.forEach(removeJournal);
      this.#journals.clear();
    }
    this.#flushing = undefined;
  }

  /**
   * @param {Change[]} changes
   * @returns {Promise<void>}
   */
  async #write(changes) {
    const database = this.#database;
    if (!database || changes.length === 0) {
      return;
    }
    const transaction = database.transaction(FILES, "readwrite", { durability: "strict" });
    const files = transaction.objectStore(FILES);
    /** @type {[string, string][]} The files that another tab has just written, each with where that is now. */
    const setAside = [];
    for (const change of changes) {
      const write = () => (change.bytes ? files.put(change) : files.delete(change.path));
      if (this.#isEditorsOwn(change.path)) {
        write();
        continue;
      }
      const request = files.get(change.path);
      request.onsuccess = () => {
        /** @type {Change | undefined} */
        const old = request.result;
        if (old && old.stamp !== this.#stamps.get(old.path) && !old.stamp.startsWith(`${this.#session}.`)) {
          files.put(asBackup(old));
          setAside.push([old.path, asBackup(old).path]);
        }
        write();
      };
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    for (const change of changes.filter((change) => this.#waiting.get(change.path) === change)) {
      this.#waiting.delete(change.path);
    }
    const backups = setAside.map(([, backup]) => backup);
    this.#otherTabs.postMessage([...changes.map(({ path }) => path), ...backups]);
    for (const [path, backup] of setAside) {
      await this.#readAgain(database, [backup]);
      this.#host?.fail("Two tabs changed one file", `Another tab had just written ${path}. That is kept as ${backup}.`);
    }
    if (changes.some(({ path }) => !this.#isEditorsOwn(path))) {
      this.#askToBeSpared();
    }
  }

  /**
   * Only one tab writes a recovery copy, and of the preferences the last writing holds. So those are written unseen.
   * @param {string} path
   * @returns {boolean}
   */
  #isEditorsOwn(path) {
    return this.#host?.isEditorsOwn(path) ?? false;
  }

  /**
   * @param {IDBDatabase} database
   * @param {string[]} paths
   * @returns {Promise<void>}
   */
  async #readAgain(database, paths) {
    const files = database.transaction(FILES).objectStore(FILES);
    const found = await Promise.all(paths.map((path) => resultOf(files.get(path))));
    for (const [place, path] of paths.entries()) {
      if (!this.#waiting.has(path)) {
        this.#restore(path, found[place]);
      }
    }
  }

  /**
   * @param {string} path
   * @param {Change | undefined} file
   */
  #restore(path, file) {
    this.#stamps.set(path, file?.stamp ?? "");
    this.#host?.restore(path, file?.bytes, file?.modified ?? 0);
  }

  /** @param {string | undefined} fault */
  #setFault(fault) {
    if (fault !== this.fault) {
      this.fault = fault;
      this.#host?.wake();
    }
  }

  /** A browser that runs short of space clears the sites that have not asked. Some put the question to the user. */
  #askToBeSpared = () => {
    this.#askToBeSpared = () => {};
    navigator.storage?.persist().catch(() => {});
  };
}
