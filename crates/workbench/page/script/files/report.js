import { capitalized, make } from "../dom.js";
import { choose } from "../notices.js";

const MOST_LINES = 200;

/**
 * Shows remarks until they are dismissed, if there are any.
 * @param {string} title
 * @param {string[]} remarks
 */
export async function report(title, remarks) {
  if (remarks.length > 0) await choose(title, [listOf(remarks.map(capitalized))], []);
}

/** @param {string[]} lines */
export function listOf(lines) {
  const items = lines.slice(0, MOST_LINES).map((line) => make("li", {}, line));
  const more = lines.length > MOST_LINES && make("li", { className: "quiet" }, `and ${lines.length - MOST_LINES} more`);
  return make("ul", { className: "remarks", tabIndex: 0 }, ...items, more);
}
