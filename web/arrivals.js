// Reads the files and folders that the user drops or chooses, and hands them to the editor.

import { Host } from "./hedgerow.js";

/** @typedef {[name: string, file: File]} Named */

/**
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<Named>}
 */
async function* filesUnder(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    yield [entry.fullPath.replace(/^\//, ""), await new Promise((resolve, reject) => file.file(resolve, reject))];
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const readSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await readSome(); some.length > 0; some = await readSome()) {
    for (const inside of some) {
      yield* filesUnder(inside);
    }
  }
}

/**
 * @param {(FileSystemEntry | File)[]} dropped
 * @returns {AsyncGenerator<Named>}
 */
async function* filesAmong(dropped) {
  for (const item of dropped) {
    if (item instanceof File) {
      yield [item.webkitRelativePath || item.name, item];
    } else {
      yield* filesUnder(item);
    }
  }
}

/**
 * @param {Host} host
 * @param {(FileSystemEntry | File)[]} items
 * @param {boolean} wasAskedFor Whether they are the answer to a dialog.
 * @returns {Promise<void>}
 */
async function handOver(host, items, wasAskedFor) {
  /** @type {string[]} */
  const names = [];
  /** @type {Uint8Array[]} */
  const contents = [];
  let bytes = 0;
  try {
    for await (const [name, file] of filesAmong(items)) {
      if (Host.isLitter(name)) {
        continue;
      }
      names.push(name);
      bytes += file.size;
      Host.checkAmount(names.length, bytes);
      contents.push(new Uint8Array(await file.arrayBuffer()));
    }
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    return host.fail("Nothing was added", names.length > 0 ? `${names.at(-1)}: ${cause}` : `${cause}`);
  }
  host.receive(names, contents, wasAskedFor);
}

/**
 * @param {Host} host
 * @param {boolean} isFolder
 */
export function askForFiles(host, isFolder) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.webkitdirectory = isFolder;
  input.onchange = () => handOver(host, [...(input.files ?? [])], true);
  input.click();
}

/**
 * Takes drops before the editor's canvas does, which could not look into a folder.
 * @param {Host} host
 */
export function listenForDrops(host) {
  const sign = /** @type {HTMLElement} */ (document.getElementById("drop"));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    const listener = (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      event.stopPropagation();
      const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
      sign.hidden = type !== "dragover" || items.length === 0;
      if (type === "drop" && items.length > 0) {
        // The items can only be asked during the event.
        const dropped = items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
        handOver(host, dropped, false);
      }
    };
    window.addEventListener(type, listener, { capture: true });
  }
}
