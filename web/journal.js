// The changes that a page had not stored when it ended.
//
// A browser may abort a transaction along with its page, but writing to localStorage is over at once. That holds only a few
// megabytes of text, so it is no place for the files themselves.

/**
 * Without bytes it is a removal. `stamp` tells each change from every other, and begins with the session that made it.
 * @typedef {{ path: string, bytes?: Uint8Array, modified: number, stamp: string }} Change
 */

const KEY = "hedgerow journal ";
const MOST_BYTES = 4_000_000;

/**
 * @param {string} session
 * @param {Change[]} changes
 * @returns {boolean} Whether they are noted.
 */
export function writeJournal(session, changes) {
  if (changes.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0) > MOST_BYTES) {
    return false;
  }
  // A letter for each byte.
  const asText = (/** @type {Uint8Array} */ bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  try {
    const noted = changes.map((change) => ({ ...change, bytes: change.bytes && asText(change.bytes) }));
    localStorage.setItem(KEY + session, JSON.stringify(noted));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string[]} running The sessions that have not ended, and will store their changes themselves.
 * @returns {Map<string, Change[]>} By session. A browser that refuses localStorage has none.
 */
export function readJournals(running) {
  const journals = new Map();
  for (const session of sessionsWithJournals().filter((session) => !running.includes(session))) {
    try {
      /** @type {(Omit<Change, "bytes"> & { bytes?: string })[]} */
      const noted = JSON.parse(localStorage.getItem(KEY + session) ?? "[]");
      const changes = noted.map(({ bytes, ...rest }) =>
        bytes === undefined ? rest : { ...rest, bytes: Uint8Array.from(bytes, (letter) => letter.charCodeAt(0)) },
      );
      journals.set(session, changes);
    } catch (error) {
      console.warn("The changes of one earlier visit could not be read.", error);
    }
  }
  return journals;
}

/** @returns {string[]} */
function sessionsWithJournals() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(KEY) ? key.slice(KEY.length) : []));
  } catch (error) {
    console.warn("No changes of an earlier visit could be read.", error);
    return [];
  }
}

/** @param {string} session One that has a journal. */
export function removeJournal(session) {
  localStorage.removeItem(KEY + session);
}
