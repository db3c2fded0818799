/** @import { Extent } from "../types.js" */
import { classes, fill, make } from "../dom.js";

/** @typedef {Extent & { style: string }} Mark */

/**
 * Draws the coloured and underlined copy of the text that lies beneath an editor's field.
 * @param {HTMLElement} backdrop
 * @param {string} text
 * @param {Mark[]} marks
 */
export function paint(backdrop, text, marks) {
  const styles = Array.from({ length: text.length + 1 }, () => "");
  for (const { start, end, style } of marks) {
    for (let at = start; at < Math.min(end, text.length); at++) styles[at] = classes(styles[at], style);
  }

  const runs = [];
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (end < text.length && styles[end] === styles[start]) continue;
    runs.push(make("span", { className: styles[start] ?? "" }, text.slice(start, end)));
    start = end;
  }
  // A last, empty line takes up no room without something after it.
  fill(backdrop, ...runs, "\n");
}

/**
 * Where the character at this offset is in the window.
 * @param {HTMLElement} backdrop
 * @param {number} offset
 */
export function locate(backdrop, offset) {
  const walker = document.createTreeWalker(backdrop, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let rest = offset, node = walker.nextNode(); node; node = walker.nextNode()) {
    const length = node.textContent?.length ?? 0;
    if (rest < length) {
      range.setStart(node, rest);
      range.setEnd(node, rest + 1);
      break;
    }
    rest -= length;
  }
  return range.getClientRects()[0] ?? range.getBoundingClientRect();
}
