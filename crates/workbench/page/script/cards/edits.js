/** @import { Edit } from "../types.js" */

/**
 * @param {string} text
 * @param {Edit} edit
 */
export function applied(text, edit) {
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

/**
 * The one edit that makes a text into another.
 * @param {string} before
 * @param {string} after
 * @returns {Edit}
 */
export function editBetween(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
