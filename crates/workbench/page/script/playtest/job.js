import { ask } from "../api.js";

/** How long a step should take, so that the page's other requests never wait long. */
const STEP_MILLISECONDS = 120;

/** Games that are asked for a few at a time. */
export class Job {
  name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  isCancelled = false;

  /**
   * Takes steps until one says that it was the last, or the job is cancelled.
   * @param {(games: number) => Promise<boolean>} step Plays at most so many games, and says whether there are more.
   */
  async run(step) {
    for (let games = 1, hasMore = true; hasMore && !this.isCancelled; ) {
      const start = performance.now();
      hasMore = await step(games);
      games = Math.ceil(games * Math.min(2, STEP_MILLISECONDS / (performance.now() - start)));
    }
  }
}

/**
 * Has every card compiled, a few at a time, for a request that needs them all.
 * @param {Job} [job]
 */
export async function compileCards(job) {
  /** @type {number | null} */
  let next = 0;
  while (next !== null && !job?.isCancelled) next = await ask("compileCards", next);
}
