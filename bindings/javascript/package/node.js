import { readFileSync } from "node:fs";
import { initSync } from "./hedgerow.js";

initSync({ module: readFileSync(new URL("hedgerow_bg.wasm", import.meta.url)) });

export { Level } from "./hedgerow.js";
