/** @import { Overview } from "./types.js" */
import { ask } from "./api.js";

/** @type {(() => unknown)[]} */
const listeners = [];
let requests = 0;

/** The set as it is saved. */
export const set = {
  /** @type {Overview} */
  overview: {
    id: "",
    name: "",
    revision: -1,
    entries: [],
    others: [],
    faults: [],
    unreadable: [],
    notices: [],
    convertible: [],
    undo: null,
    redo: null,
  },

  /** Reads the set again, and tells the listeners. They are not waited for, so one of them may call this. */
  async refresh() {
    const request = ++requests;
    const overview = await ask("overview", null);
    if (request !== requests && overview.revision <= set.overview.revision) return;
    set.overview = overview;
    for (const listener of listeners) listener();
  },

  /** @param {() => unknown} listener */
  onChange(listener) {
    listeners.push(listener);
  },
};
