#!/usr/bin/env node
// Moves the rule numbers cited in files from one revision of the Core Rules to the next. Run it once for a revision:
// a second run would move them again.

import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const USAGE = `Usage: node renumber.mjs [--instead OLD=NEW]... MAP PATH...

MAP is a JSON object from each old number that moved to its new one, or to null if the entry was removed.
Nothing is written while a removed entry is cited: say what to cite in its place with --instead.`;

/** @typedef {ReadonlyMap<string, string | null>} Moves */

const KINDS = new Set([".rift", ".snap", ".rs", ".pest", ".md", ".txt", ".json", ".js", ".ts", ".html"]);
const SKIPPED = /^(\..+|target|node_modules|package-lock\.json|rules-.+-to-.+\.json)$/;

const NUMBER = /(?<![\w.])\d{3}(?:\.(?:\d{1,2}|[a-z])(?!\w))*(?!\w|\.\d)/g;
/** What may stand between two numbers of one list. */
const JOINER = /^(,? and |,? or |, |-| to )$/;
/** What stands before a number without dots when it is a rule, and no quantity. */
const INTRODUCTION = /(\b[Rr]ules? |^\s*proves |\bExample |^\s*(\/\/[/!]?|#) |[^=,\s] \(|(\/\/[/!]?|#) \(|^)$/;

/**
 * The text with its citations moved, and the removed entries that it cites.
 * @param {string} text
 * @param {Moves} moves
 */
export function renumber(text, moves) {
  /** @type {{ line: number, rule: string }[]} */
  const removed = [];
  const lines = text.split("\n").map((line, index) => {
    let endOfCitation = -1;
    return line.replace(NUMBER, (rule, /** @type {number} */ start) => {
      const continuesList = endOfCitation >= 0 && JOINER.test(line.slice(endOfCitation, start));
      const isQuotedAlone = line[start - 1] === '"' && line[start + rule.length] === '"' && line[start - 2] !== "=";
      if (!(rule.includes(".") || continuesList || isQuotedAlone || INTRODUCTION.test(line.slice(0, start)))) {
        return rule;
      }
      endOfCitation = start + rule.length;
      const moved = moves.get(rule);
      if (moved === null) removed.push({ line: index + 1, rule });
      return moved ?? rule;
    });
  });
  return { text: lines.join("\n"), removed };
}

/**
 * A file of tests may be named for the first rule that it covers, as in `417-damage.rift`.
 * @param {string} name
 * @param {Moves} moves
 */
export function rename(name, moves) {
  return name.replace(/^\d{3}(?=-.*\.rift$)/, (rule) => moves.get(rule) ?? rule);
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(path) {
  if (!statSync(path).isDirectory()) return KINDS.has(extname(path)) ? [path] : [];
  return readdirSync(path)
    .filter((name) => !SKIPPED.test(name))
    .flatMap((name) => filesIn(join(path, name)));
}

function main() {
  const { values, positionals } = parseArgs({
    options: { instead: { type: "string", multiple: true } },
    allowPositionals: true,
  });
  const [map, ...paths] = positionals;
  const substitutes = (values.instead ?? []).map((pair) => pair.split("="));
  if (map === undefined || paths.length === 0 || substitutes.some((pair) => pair.length !== 2)) throw new Error(USAGE);
  /** @type {Moves} */
  const moves = new Map(Object.entries({ ...JSON.parse(readFileSync(map, "utf8")), ...Object.fromEntries(substitutes) }));

  const files = [...new Set(paths.flatMap(filesIn))].map((path) => {
    const before = readFileSync(path, "utf8");
    return { path, before, ...renumber(before, moves) };
  });
  const removed = files.flatMap(({ path, removed }) => removed.map(({ line, rule }) => `${path}:${line}: ${rule}`));
  if (removed.length > 0) throw new Error(`${removed.join("\n")}\nThese entries were removed.\n\n${USAGE}`);

  for (const { path, before, text } of files) {
    const newPath = join(dirname(path), rename(basename(path), moves));
    const isRenamed = basename(newPath) !== basename(path);
    if (text !== before) writeFileSync(path, text);
    if (isRenamed) renameSync(path, newPath);
    if (text !== before || isRenamed) console.log(newPath);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    main();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 2;
  }
}
