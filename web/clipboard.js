// The clipboard, beyond the keys for it, which reach the editor's canvas as events.

/** @import { Host } from "./hedgerow.js" */

/**
 * The only way for a page that came by plain HTTP from another machine.
 * @param {string} text
 * @returns {boolean} Whether it worked.
 */
function copyByEvent(text) {
  const listener = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("copy", listener, { capture: true });
  const isCopied = document.execCommand("copy");
  window.removeEventListener("copy", listener, { capture: true });
  return isCopied;
}

/**
 * @param {Host} host
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function copy(host, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The editor's frame, and the event that it may be in, must be over first.
    await new Promise((resolve) => setTimeout(resolve));
    if (!copyByEvent(text)) {
      host.warn("Nothing was copied: the browser does not let this page write to the clipboard.");
    }
  }
}

/**
 * @param {Host} host
 * @returns {Promise<void>}
 */
export async function paste(host) {
  await Promise.resolve();
  try {
    host.paste(await navigator.clipboard.readText());
  } catch {
    host.warn("The browser does not let this page read the clipboard by itself. Use the keys for Paste.");
  }
}
