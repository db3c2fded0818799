/** @import { History, TableState, TableStep } from "../types.js" */
import { keep, kept } from "./kept.js";

/**
 * A game at one moment. That is all there is to one: whatever answers the page can play it again from this.
 * @template Setup
 * @typedef {{ setup: Setup, history: History, isWhole?: boolean }} Moment `isWhole` if Undo brings back a whole game.
 */

const MOST_UNDONE = 200;
const MOST_KEPT = 4;

/**
 * The game that is on a table, and those that Undo leads back to.
 * @template Setup
 */
export class Sitting {
  /** @type {Moment<Setup> | null} */
  now = null;
  /** Which of two people at the screen has it to themselves. @type {number | null} */
  seat = null;
  /** @type {Moment<Setup>[]} */
  #past = [];
  #key = "";
  #requests = 0;
  #play;

  /** @param {(moment: Moment<Setup>, step: TableStep, seat: number | null) => Promise<TableState>} play */
  constructor(play) {
    this.#play = play;
  }

  /**
   * Takes up the game that is kept under a key, if there is one.
   * @param {string} key
   */
  resume(key) {
    if (key === this.#key) return;
    /** @type {Moment<Setup>[]} */
    const moments = kept(key) ?? [];
    this.#requests++;
    this.#key = key;
    this.seat = null;
    this.now = moments.pop() ?? null;
    this.#past = moments;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /**
   * @param {Setup} setup
   * @param {boolean} [forgets] Whether the game so far is not worth going back to.
   */
  begin(setup, forgets = false) {
    const earlier = this.now && !forgets ? [{ ...this.now, isWhole: true }] : [];
    return this.#go({ setup, history: [] }, { kind: "look" }, [...this.#past, ...earlier], null);
  }

  /** @param {TableStep} step */
  take(step) {
    const isOwn = step.kind === "answer" || step.kind === "pass";
    return this.#go(this.now, step, isOwn && this.now ? [...this.#past, this.now] : this.#past, this.seat);
  }

  undo() {
    const last = this.#past.at(-1);
    return this.#go(last ?? null, { kind: "look" }, this.#past.slice(0, -1), last?.isWhole ? null : this.seat);
  }

  /**
   * Nothing changes if it is refused, or if a later request is made first.
   * @param {Moment<Setup> | null} from
   * @param {TableStep} step
   * @param {Moment<Setup>[]} past
   * @param {number | null} seat
   */
  async #go(from, step, past, seat) {
    if (!from) return null;
    const request = ++this.#requests;
    const state = await this.#play(from, step, seat);
    if (request !== this.#requests) return null;
    const isHandedOver = state.waiting.kind === "curtain";
    // Nobody may go back into the other player's view.
    this.#past = past.filter(({ isWhole }) => isWhole || !isHandedOver).slice(-MOST_UNDONE);
    if (state.isCutShort) this.#past.push({ ...from, isWhole: true });
    this.seat = isHandedOver ? null : seat;
    this.now = { setup: from.setup, history: state.history };
    keep(this.#key, [...this.#past.slice(-MOST_KEPT), this.now]);
    return state;
  }
}
