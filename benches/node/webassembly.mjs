// Prints the milliseconds of the fastest run through some seeds: node webassembly.mjs MODULE LEVEL SEEDS RUNS

import { readFileSync } from "node:fs";
import { fastest } from "./fastest.mjs";

const [module, file, seeds, runs] = process.argv.slice(2);
/** @type {typeof import("../../bindings/javascript/package/index.js")} */
const { Level } = await import(module);
const level = new Level(readFileSync(file, "utf8"));
console.log(fastest(Number(runs), Number(seeds), (seed) => level.firstPassing(seed, seed + 1)));
