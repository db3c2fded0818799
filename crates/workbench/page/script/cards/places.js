// Where the form's fields stand in a draft's text, so that what is said of the text can be shown in the form.
/** @import { Extent } from "../types.js" */

/** @typedef {{ inValue: number, inText: number, length: number }} Place One line of a field's value. */

/**
 * @param {string} key
 * @param {string} value
 * @param {string} text
 * @returns {Place[]}
 */
export function placesOf(key, value, text) {
  const label = (key === "name" ? /^[^\s#]+/m : new RegExp(`^[^\\S\\n]+${key}[^\\S\\n]*:`, "im")).exec(text);
  if (!label) return [];
  let from = label.index + label[0].length;
  return [...value.matchAll(/\S(?:.*\S)?/g)].flatMap(({ 0: line, index }) => {
    const inText = text.indexOf(line, from);
    if (inText < 0) return [];
    from = inText + line.length;
    return { inValue: index, inText, length: line.length };
  });
}

/**
 * The parts of an extent of the text that lie in a field, as extents of its value.
 * @template {Extent} Part
 * @param {Part} extent
 * @param {Place[]} places
 * @returns {Part[]}
 */
export function within(extent, places) {
  return places.flatMap(({ inValue, inText, length }) => {
    const [start, end] = [Math.max(extent.start - inText, 0), Math.min(extent.end - inText, length)];
    const isPoint = extent.start === extent.end && start === end;
    return start < end || isPoint ? { ...extent, start: inValue + start, end: inValue + end } : [];
  });
}
