// Prints the milliseconds of rot-js's fastest run through some seeds: node rot.mjs rooms|cave|maze SEEDS RUNS

import ROT from "rot-js";
import { fastest } from "./fastest.mjs";

const WIDTH = 64;
const HEIGHT = 56;
const cells = new Uint8Array(WIDTH * HEIGHT);

/** @type {(x: number, y: number, kind: number) => void} */
function keep(x, y, kind) {
  cells[y * WIDTH + x] = kind;
}

/** @type {Record<string, () => void>} */
const GENERATORS = {
  rooms() {
    new ROT.Map.Uniform(WIDTH, HEIGHT, { roomWidth: [6, 9], roomHeight: [6, 9], roomDugPercentage: 0.22 }).create(keep);
  },
  cave() {
    const automaton = new ROT.Map.Cellular(WIDTH, HEIGHT);
    automaton.randomize(0.5);
    for (let round = 1; round < 4; round++) {
      automaton.create();
    }
    automaton.create(keep);
  },
  maze() {
    new ROT.Map.EllerMaze(WIDTH, HEIGHT).create(keep);
  },
};

const [kind, seeds, runs] = process.argv.slice(2);
const taken = fastest(Number(runs), Number(seeds), (seed) => {
  ROT.RNG.setSeed(seed + 1);
  GENERATORS[kind]();
});
console.log(taken);
