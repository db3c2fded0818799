// Runs the set's tests and compares its snapshots in the background, a few at a time.
/** @import { Routes } from "../types.js" */
import { ask } from "../api.js";
import { set } from "../set.js";
import { shownView } from "../shell/views.js";

/** @typedef {Routes["tests"][1]["items"][number]} Outcome */
/** @typedef {Routes["snapshots"][1]["items"][number]} Compared */

const PAUSE_MILLISECONDS = 600;
/** Snapshots take long, and wait while no view shows them. */
const SHOWN_IN = ["cards", "set", "tests"];

/** @template Item */
class Job {
  /** The results of the last whole run. @type {Item[] | null} */
  items = null;
  done = 0;
  total = 0;
  /** @type {number | null} */
  #next = 0;
  /** @type {Item[]} */
  #found = [];
  #ask;

  /** @param {(from: number) => Promise<{ next: number | null, total: number, items: Item[] }>} request */
  constructor(request) {
    this.#ask = request;
  }

  /** Whether the items are true of the set as it is. */
  get isCurrent() {
    return this.#next === null;
  }

  restart() {
    [this.#next, this.#found, this.done] = [0, [], 0];
  }

  async step() {
    const found = this.#found;
    const { next, total, items } = await this.#ask(this.#next ?? 0);
    if (found !== this.#found) return;
    found.push(...items);
    [this.#next, this.total, this.done] = [next, total, next ?? total];
    if (next === null) this.items = found;
  }
}

/** @type {((isFinished: boolean) => unknown)[]} */
const listeners = [];
let isRunning = false;
let lastTyped = -Infinity;

export const checks = {
  /** @type {Job<Outcome>} */
  tests: new Job((from) => ask("tests", { from })),
  /** @type {Job<Compared>} */
  snapshots: new Job((from) => ask("snapshots", { from })),

  /** @param {(isFinished: boolean) => unknown} listener Called after each step, with whether there are new items. */
  onChange(listener) {
    listeners.push(listener);
  },

  async resume() {
    if (isRunning || set.overview.revision < 0) return;
    isRunning = true;
    try {
      for (let job = nextJob(); job; job = nextJob()) {
        const rest = lastTyped + PAUSE_MILLISECONDS - performance.now();
        if (rest > 0) {
          await new Promise((resolve) => setTimeout(resolve, rest));
          continue;
        }
        await job.step();
        for (const listener of listeners) listener(job.isCurrent);
      }
    } finally {
      isRunning = false;
    }
  },
};

function nextJob() {
  const jobs = SHOWN_IN.includes(shownView()) ? [checks.tests, checks.snapshots] : [checks.tests];
  return jobs.find(({ isCurrent }) => !isCurrent);
}

// One request is answered at a time, and the designer's typing comes first.
for (const type of ["input", "keydown"]) addEventListener(type, () => (lastTyped = performance.now()));

let revision = -1;
set.onChange(() => {
  if (revision === set.overview.revision) return;
  revision = set.overview.revision;
  checks.tests.restart();
  checks.snapshots.restart();
  for (const listener of listeners) listener(false);
  return checks.resume();
});
