// Edits that are not in the set's files yet. The browser keeps them, so they outlast a reload and a restart.
/** @import { Draft } from "../types.js" */
import { warn } from "../notices.js";
import { set } from "../set.js";

/**
 * @typedef {object} Unsaved
 * @property {string} id The key of its card, or an id of its own if it is a new one.
 * @property {Draft} draft
 * @property {string} savedText What the draft held when it was opened or last saved.
 * @property {[key: string, value: string][]} fields Changes made in the form that are not in the draft's text yet.
 */

/** What the browser had no room for, by its key in the store. @type {Map<string, string>} */
const unkept = new Map();
/** @type {(() => unknown)[]} */
const listeners = [];

const prefix = () => `rift-unsaved ${JSON.stringify(set.overview.id)} `;

/** The keys in the browser's store, which it may refuse to open at all. */
function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function announce() {
  for (const listener of listeners) listener();
}

export const unsaved = {
  ids() {
    const keys = [...new Set([...storedKeys(), ...unkept.keys()])].filter((key) => key.startsWith(prefix()));
    return keys.map((key) => key.slice(prefix().length)).sort();
  },

  /**
   * @param {string} id
   * @returns {Unsaved | null}
   */
  get(id) {
    if (!unsaved.ids().includes(id)) return null;
    return JSON.parse(unkept.get(prefix() + id) ?? localStorage.getItem(prefix() + id) ?? "null");
  },

  /** @param {Unsaved} edits */
  keep(edits) {
    const before = unsaved.get(edits.id);
    const [key, json] = [prefix() + edits.id, JSON.stringify(edits)];
    try {
      localStorage.setItem(key, json);
      unkept.delete(key);
    } catch {
      if (unkept.size === 0) warn("This browser will not keep unsaved edits. Save them before you close the page.");
      unkept.set(key, json);
    }
    if (!before || titleOf(before.draft) !== titleOf(edits.draft)) announce();
  },

  /** @param {string} id */
  forget(id) {
    if (!unsaved.ids().includes(id)) return;
    unkept.delete(prefix() + id);
    if (storedKeys().includes(prefix() + id)) localStorage.removeItem(prefix() + id);
    announce();
  },

  /** @param {() => unknown} listener Called when the list of them changes. */
  onChange(listener) {
    listeners.push(listener);
  },
};

/**
 * What to call a draft that has not been reviewed.
 * @param {Draft} draft
 */
export function titleOf({ text }) {
  return /^[^\s#]+[ \t]+(\S.*)/m.exec(text)?.[1] ?? "Untitled";
}

addEventListener("storage", announce);
addEventListener("beforeunload", (event) => {
  if (unkept.size > 0) event.preventDefault();
});
