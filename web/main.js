// Loads the editor, gives it the stored files, and starts it.

import { Cover } from "./cover.js";
import loadEditor, { Host } from "./hedgerow.js";
import { Page } from "./page.js";
import { Shelf } from "./shelf.js";
import { holdSession, inTurn, otherSessions } from "./tabs.js";
import { giveTurnsTo } from "./turns.js";

const cover = new Cover();

/**
 * Makes the context that the editor will be given. The editor smooths its own edges, so the usual multisampling would
 * only double the cost of a frame.
 * @param {HTMLCanvasElement} canvas
 * @returns {boolean} Whether the browser has WebGL.
 */
function prepareWebGl(canvas) {
  const settings = { antialias: false, depth: false };
  return (canvas.getContext("webgl2", settings) ?? canvas.getContext("webgl", settings)) !== null;
}

/**
 * The editor's program, which moves the progress bar as it is read.
 * @returns {Promise<Response>}
 */
async function fetchProgram() {
  const response = await fetch(new URL("hedgerow_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`The server answered ${response.status} for ${response.url}.`);
  }
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, out) {
      cover.advance(chunk.length);
      out.enqueue(chunk);
    },
  });
  // With this type the browser compiles it as it arrives, and not every server sends it.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** @returns {Promise<void>} */
async function start() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  if (!prepareWebGl(canvas)) {
    return cover.refuse("Hedgerow needs WebGL, which this browser lacks or has turned off.");
  }
  if (!("WebAssembly" in window)) {
    return cover.refuse("Hedgerow needs WebAssembly, which this browser lacks or has turned off.");
  }
  const { runJobs } = await loadEditor({ module_or_path: fetchProgram() });
  giveTurnsTo(runJobs);
  const session = crypto.getRandomValues(new Uint32Array(3)).join("-");
  // Two tabs that started at once would both take up the same unsaved work.
  await inTurn(async () => {
    const others = await otherSessions();
    await holdSession(session);
    const shelf = new Shelf(session);
    const page = new Page(shelf, cover);
    const host = new Host(page, session, others);
    page.serve(host);
    await shelf.open(host, others);
    await host.start(canvas, cover.takeFault());
    page.listen(canvas);
    cover.hide();
    canvas.focus();
    Object.assign(window, { hedgerow: { host, shelf } });
    await shelf.flush();
  });
}

start().catch((/** @type {unknown} */ error) => cover.fail("Hedgerow could not start.", String(error)));
