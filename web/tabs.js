// Which other tabs run the editor. Each run is a session, with a name of its own.
//
// A browser lets go of a page's locks however the page ends. But it gives no locks to a page that came by plain HTTP
// from another machine, so there the tabs are asked to answer.

const SESSION_LOCK = "hedgerow session ";
const ROLL_CALL = "hedgerow roll call";
/** In milliseconds. A tab answers between two slices of its work. */
const TIME_TO_ANSWER = 700;

/** @returns {Promise<boolean>} A browser that is told to keep nothing for a site refuses it locks too. */
async function hasLocks() {
  try {
    await navigator.locks.query();
    return true;
  } catch {
    return false;
  }
}

/**
 * Does some work while no other tab does any through this function.
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function inTurn(work) {
  await ((await hasLocks()) ? navigator.locks.request("hedgerow start", work) : work());
}

/** @returns {Promise<string[]>} */
export async function otherSessions() {
  if (await hasLocks()) {
    const { held = [] } = await navigator.locks.query();
    const names = held.map((lock) => lock.name ?? "").filter((name) => name.startsWith(SESSION_LOCK));
    return names.map((name) => name.slice(SESSION_LOCK.length));
  }
  /** @type {string[]} */
  const answers = [];
  const channel = new BroadcastChannel(ROLL_CALL);
  channel.onmessage = ({ data }) => data && answers.push(data);
  channel.postMessage(null);
  await new Promise((resolve) => setTimeout(resolve, TIME_TO_ANSWER));
  channel.close();
  return answers;
}

/**
 * Lets other tabs know of a session for as long as this page lasts.
 * @param {string} session
 * @returns {Promise<void>}
 */
export async function holdSession(session) {
  if (!(await hasLocks())) {
    const channel = new BroadcastChannel(ROLL_CALL);
    channel.onmessage = ({ data }) => data === null && channel.postMessage(session);
    return;
  }
  await new Promise((isHeld) => {
    navigator.locks.request(SESSION_LOCK + session, () => new Promise(isHeld));
  });
}
