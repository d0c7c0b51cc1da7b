// Makes every call of the npm package, for test_packages.py. Its arguments and its output are those of calls.c.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Level } from "hedgerow";

const [file = "", ...seeds] = process.argv.slice(2);
const level = new Level(readFileSync(file, "utf8"));
if (seeds[0] === "run") {
  seeds.shift();
  const seed = level.firstPassingRun(0, 1000) ?? Number.NaN;
  console.log(seed);
  for (let depth = 1; depth <= level.floors(); depth++) {
    console.log(JSON.stringify(level.grow(seed, depth)));
    console.log(JSON.stringify(level.tiles(seed, depth)));
  }
}
for (const seed of seeds.map(Number)) {
  console.log(JSON.stringify(level.grow(seed)));
  console.log(JSON.stringify(level.tiles(seed)));
  console.log(level.firstPassing(seed, seed + 1) ?? null);
}

assert.equal(level.firstPassing(5, 5), undefined);
assert.equal(level.firstPassing(5, 0), undefined);
for (const seed of [-1, 0.5, 2 ** 32, Number.NaN, undefined, "7"] as number[]) {
  assert.throws(() => level.grow(seed), /a seed must be/);
  assert.throws(() => level.tiles(seed), /a seed must be/);
  assert.throws(() => level.firstPassing(seed, 9), /a seed must be/);
}
for (const depth of [0, 1001, -1, 1.5, null, "2"] as number[]) {
  assert.throws(() => level.grow(0, depth), /a depth /);
}
assert.throws(() => new Level('(format: 3, size: (4, 4), next: "b.ron")').floors(), /hedgerow pack/);
assert.throws(() => new Level(undefined as unknown as string), /must be a string/);
assert.throws(() => new Level("(format: 1,\nsize: (0, 1))"), /^Error: line 2: the map is 0×1/);
assert.throws(() => new Level("[".repeat(100_000)), /^Error: line 1/);
assert.throws(() => new Level('(format: 2, size: (4, 4), uses: ["kit.ron"])'), /kit\.ron/);
const themed = new Level('(format: 1, size: (4, 4), theme: "art")');
assert.throws(() => themed.tiles(0), /can read no files/);
assert.equal(themed.grow(0).theme, "art");
level.free();
