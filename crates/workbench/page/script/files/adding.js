// Files that are dropped on the page, or picked.
/** @import { Arrivals } from "../types.js" */
import { ask, shelf } from "../api.js";
import { toBase64 } from "../bytes.js";
import { counted, make } from "../dom.js";
import { choose, toast } from "../notices.js";
import { set } from "../set.js";
import { listOf, report } from "./report.js";

/** As much as a zip may unpack to. */
const MOST_BYTES = 256 << 20;
const MOST_FILES = 20_000;

/** @typedef {{ path: string, file: File }} Found */

export function acceptDrops() {
  const cover = make("div", { id: "drop", hidden: true }, make("p", {}, "Drop to add to the set"));
  document.body.append(cover);
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    cover.hidden = false;
  });
  cover.ondragleave = () => (cover.hidden = true);
  addEventListener("drop", async (event) => {
    cover.hidden = true;
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    await add(await droppedIn([...(event.dataTransfer?.items ?? [])]), "");
  });
}

/**
 * @param {string} [accept]
 * @returns {Promise<File[]>}
 */
export function pickFiles(accept = "") {
  const input = make("input", { type: "file", multiple: true, accept });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
    input.click();
  });
}

/**
 * Adds files to the set, and asks before replacing any. Gives their paths in it.
 * @param {File[]} files
 * @param {string} [folder] By default each goes where its kind belongs.
 */
export function addFiles(files, folder = "") {
  const found = files.map((file) => ({ path: file.name, file }));
  return add(found, folder);
}

/**
 * @param {Found[]} found
 * @param {string} folder
 * @returns {Promise<string[]>}
 */
async function add(found, folder) {
  if (!found[0]) return [];
  if (found.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error(`These files are more than ${MOST_BYTES >> 20} MiB. Add fewer at a time.`);
  }
  const encoded = found.map(async ({ path, file }) => ({ path, base64: await toBase64(file) }));
  const arrivals = await ask("arrivals", { files: await Promise.all(encoded), folder });
  const { files, has_printed, notes } = arrivals;
  if (files.length === 0) {
    await report("Nothing was added", notes.length > 0 ? notes : ["There is no file in that for a set."]);
    return [];
  }
  const name = found[0].path.split("/")[0]?.replace(/\.zip$/i, "") ?? "";
  if (await isKeptApart(name, arrivals)) return [];
  const replacing = await agreedToReplace(arrivals.taken);
  if (!replacing) return [];

  const paths = await ask("add", { files, replacing });
  await set.refresh();
  const added = `Added ${paths.length === 1 ? paths[0] : counted(paths.length, "file")}.`;
  toast(has_printed ? `${added} The set can now name the printed cards in its tests and decks.` : added);
  await report("Not everything was added", notes);
  return paths;
}

/**
 * Offers to keep a whole set apart from the open one. Gives whether the matter is settled.
 * @param {string} name
 * @param {Arrivals} arrivals
 */
async function isKeptApart(name, { is_set, files, notes }) {
  if (!shelf || !is_set) return false;
  const question = make("p", {}, `Open it as a set of its own, or add its files to ${set.overview.name}?`);
  const choice = await choose(`${name} holds a set`, [question], ["Open it", "Add to this set"]);
  if (choice !== "Open it") return choice === "";
  const created = await shelf.create(name, files);
  await report("Not everything was added", notes);
  shelf.open(created);
  return true;
}

/**
 * Those of these paths that may be replaced, or null if the designer cancels.
 * @param {string[]} taken
 */
async function agreedToReplace(taken) {
  if (taken.length === 0) return [];
  const title = `The set has ${taken.length === 1 ? "another file of this name" : "other files of these names"}`;
  const advice = make("p", { className: "quiet" }, "If you keep both, the new file gets a number in its name.");
  const choice = await choose(title, [listOf(taken), advice], ["Keep both", "Replace"]);
  if (!choice) return null;
  return choice === "Replace" ? taken : [];
}

/**
 * The dropped files, with those in dropped folders.
 * @param {DataTransferItem[]} items They can be read only during the event.
 */
async function droppedIn(items) {
  /** @type {Found[]} */
  const found = [];
  /** @type {FileSystemEntry[]} */
  const waiting = [];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) waiting.push(entry);
    else if (file) found.push({ path: file.name, file });
  }
  for (const entry of waiting) {
    if (waiting.length > MOST_FILES) throw new Error(`That folder holds more than ${MOST_FILES} files.`);
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory) {
      waiting.push(...(await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry))));
    } else {
      const read = /** @type {FileSystemFileEntry} */ (entry);
      found.push({ path: entry.fullPath.slice(1), file: await new Promise((done, fail) => read.file(done, fail)) });
    }
  }
  return found;
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return entries;
    entries.push(...some);
  }
}
