/**
 * The milliseconds of the fastest of some runs through the seeds from 0. The first runs warm the compiler up.
 * @param {number} runs
 * @param {number} seeds
 * @param {(seed: number) => unknown} work
 * @returns {number}
 */
export function fastest(runs, seeds, work) {
  let best = Number.POSITIVE_INFINITY;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    for (let seed = 0; seed < seeds; seed++) {
      work(seed);
    }
    best = Math.min(best, performance.now() - start);
  }
  return best;
}
