// Gives the editor's jobs their turns between the browser's frames. `src/browser/turns.rs` is the editor's side of this.
//
// A browser with JavaScript Promise Integration can suspend a long job in the middle. Newer jobs run meanwhile, and may be
// suspended too. They share one stack in the editor's memory, so only the one that was suspended last may go on.

/**
 * @typedef {object} Integration
 * @property {new (wait: () => Promise<void>) => unknown} [Suspending]
 * @property {(call: () => void) => () => Promise<void>} [promising]
 */
const { Suspending, promising } = /** @type {Integration} */ (WebAssembly);

const MOST_SUSPENDED = 3;
const LONGEST_TIMER = 2 ** 31 - 1;

/** @type {(() => void)[]} What lets each suspended job go on. */
const suspended = [];
/** A message comes at once, where a timer would wait 4 ms, and a whole second in a hidden tab. */
const channel = new MessageChannel();
let isTurnOnItsWay = false;
let areJobsDue = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

function askForTurn() {
  if (!isTurnOnItsWay) {
    isTurnOnItsWay = true;
    channel.port2.postMessage(null);
  }
}

/** @param {number} milliseconds */
export function runJobsIn(milliseconds) {
  clearTimeout(timer);
  if (milliseconds > 0) {
    timer = setTimeout(() => runJobsIn(0), Math.min(Math.ceil(milliseconds), LONGEST_TIMER));
  } else {
    areJobsDue = true;
    askForTurn();
  }
}

/** @returns {Promise<void>} */
function waitForTurn() {
  askForTurn();
  return new Promise((goOn) => suspended.push(goOn));
}

export const pause = Suspending ? new Suspending(waitForTurn) : () => {};

/** @param {() => void} runJobs The WebAssembly's own export, with no script round it. */
export function giveTurnsTo(runJobs) {
  const start = promising ? promising(runJobs) : async () => runJobs();
  let hasJustStarted = false;
  channel.port1.onmessage = () => {
    isTurnOnItsWay = false;
    // Suspended jobs and newer ones take turns.
    hasJustStarted = areJobsDue && suspended.length < MOST_SUSPENDED && !(hasJustStarted && suspended.length > 0);
    if (hasJustStarted) {
      areJobsDue = false;
      start().catch(reportError);
    } else {
      suspended.pop()?.();
    }
    if (areJobsDue || suspended.length > 0) {
      askForTurn();
    }
  };
}
