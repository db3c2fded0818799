// Shows how one text differs from another: line by line, and then word by word.
import { counted, make } from "./dom.js";

/** @typedef {{ change: "same" | "removed" | "added", parts: string[] }} Run */

/** Past this, the middle of a text is shown as replaced whole. */
const MOST_COMPARISONS = 4_000_000;

/**
 * @param {string} before
 * @param {string} after
 * @param {number} [context] How many unchanged lines to show around a change.
 */
export function difference(before, after, context = 3) {
  const runs = compare(linesOf(before), linesOf(after));
  const rows = runs.flatMap((run, at) => {
    if (run.change === "same") return unchanged(run.parts, at === 0 ? 0 : context, runs[at + 1] ? context : 0);
    const partner = runs[run.change === "removed" ? at + 1 : at - 1];
    return changed(run, partner?.change === "same" ? undefined : partner);
  });
  return make("div", { className: "difference" }, ...rows);
}

/** @param {string} text */
function linesOf(text) {
  return text ? text.trimEnd().split(/\r?\n/) : [];
}

/**
 * @param {string[]} lines
 * @param {number} head
 * @param {number} tail
 */
function unchanged(lines, head, tail) {
  const rows = lines.map((line) => make("pre", {}, line || " "));
  const hidden = rows.length - head - tail;
  if (head + tail === 0) return [];
  if (hidden < 3) return rows;
  const fold = make("details", {}, make("summary", {}, `${counted(hidden, "line")} with no change`));
  for (const row of rows.slice(head, head + hidden)) fold.append(row);
  return [...rows.slice(0, head), fold, ...rows.slice(head + hidden)];
}

/**
 * @param {Run} run
 * @param {Run | undefined} partner The lines that these replace, or are replaced by.
 */
function changed({ change, parts }, partner) {
  /** @param {string[]} lines */
  const words = (lines) => lines.join("\n").match(/[\p{L}\p{N}]+|[^\n]|\n/gu) ?? [];
  const [own, other] = [words(parts), words(partner?.parts ?? parts)];
  const runs = change === "removed" ? compare(own, other) : compare(other, own);
  const pieces = runs.map((run, at) => {
    const text = run.parts.join("");
    const joinsChanges = text === " " && runs[at - 1] && runs[at + 1] && run.change === "same";
    if (joinsChanges) return make("mark", {}, text);
    return run.change === "same" ? text : run.change === change && make("mark", {}, text);
  });
  const tag = change === "removed" ? "del" : "ins";
  return [make("pre", { className: change }, make(tag, {}, ...pieces, own.length === 0 && " "))];
}

/**
 * The runs that two lists share and do not, by their longest common subsequence. What is removed comes first.
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Run[]}
 */
function compare(before, after) {
  /** @type {Run[]} */
  const runs = [];
  /** @type {[number, number][]} */
  const ends = [...matches(before, after), [before.length, after.length]];
  let [from, to] = [0, 0];
  for (const [nextFrom, nextTo] of ends) {
    if (from < nextFrom) runs.push({ change: "removed", parts: before.slice(from, nextFrom) });
    if (to < nextTo) runs.push({ change: "added", parts: after.slice(to, nextTo) });
    const [shared, last] = [before.slice(nextFrom, nextFrom + 1), runs.at(-1)];
    if (last?.change === "same") last.parts.push(...shared);
    else if (shared.length > 0) runs.push({ change: "same", parts: shared });
    [from, to] = [nextFrom + 1, nextTo + 1];
  }
  return runs;
}

/**
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Generator<[number, number]>}
 */
function* matches(before, after) {
  let [start, rows, columns] = [0, before.length, after.length];
  for (; rows > 0 && columns > 0 && before[start] === after[start]; start++, rows--, columns--) yield [start, start];
  while (rows > 0 && columns > 0 && before[start + rows - 1] === after[start + columns - 1])
    [rows, columns] = [rows - 1, columns - 1];

  if (rows * columns <= MOST_COMPARISONS) {
    const lengths = new Uint16Array((rows + 1) * (columns + 1));
    /** @type {(row: number, column: number) => number} */
    const length = (row, column) => lengths[row * (columns + 1) + column] ?? 0;
    for (let row = rows - 1; row >= 0; row--) {
      for (let column = columns - 1; column >= 0; column--) {
        const isSame = before[start + row] === after[start + column];
        const skipping = Math.max(length(row + 1, column), length(row, column + 1));
        lengths[row * (columns + 1) + column] = isSame ? length(row + 1, column + 1) + 1 : skipping;
      }
    }
    for (let row = 0, column = 0; row < rows && column < columns; ) {
      if (before[start + row] === after[start + column]) yield [start + row++, start + column++];
      else if (length(row + 1, column) >= length(row, column + 1)) row++;
      else column++;
    }
  }
  for (let at = start; at + rows < before.length; at++) yield [at + rows, at + columns];
}
