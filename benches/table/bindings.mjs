// Prints the milliseconds of the fastest run through some seeds: node bindings.mjs MODULE LEVEL SEEDS RUNS

import { readFileSync } from "node:fs";

const [module, file, seeds, runs] = process.argv.slice(2);
const { Level } = await import(module);
const level = new Level(readFileSync(file, "utf8"));
let best = Number.POSITIVE_INFINITY;
for (let run = 0; run < Number(runs); run++) {
  const start = performance.now();
  for (let seed = 0; seed < Number(seeds); seed++) {
    level.firstPassing(seed, seed + 1);
  }
  best = Math.min(best, performance.now() - start);
}
console.log(best);
