// Prints the milliseconds of rot-js's fastest run through some seeds: node rot.mjs rooms|cave|maze bare|playable SEEDS RUNS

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

const queue = new Int32Array(WIDTH * HEIGHT);
const reached = new Uint8Array(WIDTH * HEIGHT);

/**
 * Starts on the first floor from the middle on, walls up what is cut off from it, and ends at the farthest cell.
 * rot-js has nothing for this, so it is one flood, as fast as a game could write it.
 * @param {number} floor What the generator writes for floor.
 * @returns {[number, number]} The start and the exit.
 */
function makePlayable(floor) {
  const start = cells.indexOf(floor, (HEIGHT / 2) * WIDTH + WIDTH / 2);
  reached.fill(0);
  reached[start] = 1;
  queue[0] = start;
  let count = 1;
  /** @type {(cell: number) => void} */
  const enter = (cell) => {
    if (cells[cell] === floor && !reached[cell]) {
      reached[cell] = 1;
      queue[count++] = cell;
    }
  };
  for (let next = 0; next < count; next++) {
    const cell = queue[next];
    if (cell % WIDTH > 0) enter(cell - 1);
    if (cell % WIDTH < WIDTH - 1) enter(cell + 1);
    if (cell >= WIDTH) enter(cell - WIDTH);
    if (cell < (HEIGHT - 1) * WIDTH) enter(cell + WIDTH);
  }
  for (let cell = 0; cell < cells.length; cell++) {
    cells[cell] = reached[cell] ? floor : 1 - floor;
  }
  return [start, queue[count - 1]];
}

const [kind, finish, seeds, runs] = process.argv.slice(2);
const taken = fastest(Number(runs), Number(seeds), (seed) => {
  ROT.RNG.setSeed(seed + 1);
  GENERATORS[kind]();
  if (finish === "playable") {
    makePlayable(kind === "cave" ? 1 : 0);
  }
});
console.log(taken);
