const MOST_STEPS = 500;
const PAUSE_MILLISECONDS = 900;

/** The earlier texts of a draft, whether it was changed by typing, in the form or by a repair. */
export class History {
  /** @type {string[]} */
  #past = [];
  /** @type {string[]} */
  #future = [];
  /** @type {{ typedIn: string | null, time: number }} */
  #last = { typedIn: null, time: 0 };

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Typing in one place without a pause is one step.
   * @param {string} before
   * @param {string | null} typedIn
   */
  record(before, typedIn) {
    const time = performance.now();
    const goesOn = typedIn !== null && typedIn === this.#last.typedIn && time - this.#last.time < PAUSE_MILLISECONDS;
    if (!goesOn) this.#past = [...this.#past.slice(-MOST_STEPS), before];
    this.#future = [];
    this.#last = { typedIn, time };
  }

  /**
   * @param {"undo" | "redo"} way
   * @param {string} present
   * @returns {string} The text to go to.
   */
  step(way, present) {
    const [from, to] = way === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    const text = from.pop();
    if (text !== undefined) to.push(present);
    this.#last.typedIn = null;
    return text ?? present;
  }
}
