/** @import { Extent, Problem } from "../types.js" */
import { classes, fill, make } from "../dom.js";

/**
 * Colours only: they must keep up with typing, and nothing is decided by them. The first group of each is coloured.
 * @type {[string, RegExp][]}
 */
const COLOURS = [
  ["block", /^(card|token|keyword|test)\b/dgm],
  ["title", /^(?:card|token|keyword|test) (.*)/dgm],
  ["key", /^[ \t]+([a-z]+:|(?:given|expect)\b)/dgm],
  ["bracket", /(\[[^[\]\n]*\])/dg],
  ["quoted", /("[^"\n]*")/dg],
  ["comment", /^[ \t]*(#.*)/dgm],
];

/**
 * Draws the coloured and underlined copy of the text that lies beneath the editor's field.
 * @param {HTMLElement} backdrop
 * @param {string} text
 * @param {Problem[]} problems
 */
export function paint(backdrop, text, problems) {
  const styles = Array.from({ length: text.length + 1 }, () => "");
  /** @type {(extent: Extent, name: string) => void} */
  const mark = ({ start, end }, name) => {
    for (let at = start; at < Math.min(end, text.length); at++) styles[at] = classes(styles[at], name);
  };
  for (const [name, pattern] of COLOURS) {
    for (const match of text.matchAll(pattern)) {
      const [start, end] = match.indices?.[1] ?? [0, 0];
      mark({ start, end }, name);
    }
  }
  for (const { start, end, severity, related } of problems) {
    mark({ start: start === end ? Math.max(0, start - 1) : start, end }, severity);
    for (const extent of related) mark(extent, "related");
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
 * Where the character at this offset is, from the backdrop's corner.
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
  const place = range.getClientRects()[0] ?? range.getBoundingClientRect();
  const corner = backdrop.getBoundingClientRect();
  return { left: place.left - corner.left, bottom: place.bottom - corner.top };
}
