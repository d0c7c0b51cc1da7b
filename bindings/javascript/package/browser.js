import init from "./hedgerow.js";

// It fetches hedgerow_bg.wasm from beside this file, or from beside the bundle that this file is in.
await init();

export { Level } from "./hedgerow.js";
