/** @import { Files } from "./harness.js" */
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";

export const PROGRAM = resolve(process.env.RIFT ?? join(import.meta.dirname, "../../../target/debug/rift"));

/**
 * A new, temporary folder with these files.
 * @param {Files} files
 */
export function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "rift-set-"));
  for (const [path, contents] of Object.entries(files)) writeInto(folder, path, contents);
  return folder;
}

/**
 * Replaces a file in one step, so that the page never sees half of it.
 * @param {string} folder
 * @param {string} path
 * @param {string | Uint8Array} contents
 */
export function writeInto(folder, path, contents) {
  const [file, hidden] = [join(folder, path), join(folder, ".writing")];
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(hidden, contents);
  renameSync(hidden, file);
}

/**
 * @param {string} folder
 * @returns {Files}
 */
export function readFolder(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path))]));
}
