// Serves the built site from a subfolder with no special headers, and starts Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { AddressInfo } from "node:net" */
/** @import { Browser } from "playwright-core" */

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const SITE = join(PROJECT, "target/web");
const FOLDER = "/some/folder/";
/** @type {Record<string, string>} The WebAssembly gets no type of its own, as on some hosts. */
const TYPES = { "": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** How to start a Chromium that draws without a graphics card. */
export const CHROMIUM = {
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"],
};

/** @typedef {{ address: string, browser: Browser, asked: string[], close: () => Promise<void> }} Site */

/** @returns {Promise<Site>} `asked` has all that the server is asked for. */
export async function openSite() {
  /** @type {string[]} */
  const asked = [];
  const server = createServer(async (request, response) => {
    asked.push(request.url ?? "");
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const file = join(SITE, pathname.slice(FOLDER.length) || "index.html");
    const bytes = pathname.startsWith(FOLDER) ? await readFile(file).catch(() => undefined) : undefined;
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(pathname)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {AddressInfo} */ (server.address());
  const browser = await chromium.launch(CHROMIUM);
  const close = async () => {
    await browser.close();
    server.closeAllConnections();
    server.close();
  };
  return { address: `http://127.0.0.1:${port}${FOLDER}`, browser, asked, close };
}
