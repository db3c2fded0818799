// What can be done to a whole card: make, duplicate, rename and delete.
/** @import { Listed, Reference } from "../types.js" */
import { ask, Refusal } from "../api.js";
import { field, notice, select } from "../controls.js";
import { counted, make } from "../dom.js";
import { choose, toast } from "../notices.js";
import { set } from "../set.js";
import { stepSet, undoable } from "../shell/undo.js";
import { showView } from "../shell/views.js";
import { openCard } from "./open-card.js";
import { referenceList } from "./references.js";
import { unsaved } from "./unsaved.js";

/** @param {string} kind */
export async function create(kind) {
  await openCard.take(await ask("new", { kind }));
  await showView("cards");
}

export async function duplicate() {
  await openCard.take(await ask("duplicate", openCard.draft));
  await set.refresh();
  undoable(`${openCard.title} was added.`);
}

/** The open card in the list, once its edits are saved. */
async function savedEntry() {
  return (await openCard.save()) ? set.overview.entries.find(({ key }) => key === openCard.id) : undefined;
}

export async function rename() {
  const entry = await savedEntry();
  if (!entry) return;
  const target = { key: entry.key };
  const references = await ask("references", target);
  const name = make("input", { value: entry.name, required: true, onfocus: () => name.select() });
  const followers = references.length > 0 ? [make("p", {}, "These will follow:"), referenceList(references)] : [];
  /** @type {HTMLElement | undefined} */
  let refusal;
  while (await choose(`Rename ${entry.name}`, [field("New name", name), refusal, ...followers], ["Rename"])) {
    if (name.value.trim() === entry.name) return;
    try {
      await openCard.take((await ask("rename", { target, name: name.value.trim() })).draft);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = notice("error", `It was not renamed: ${error.message}`);
      continue;
    }
    await set.refresh();
    return undoable(`${entry.name} is now ${openCard.title}.`);
  }
}

export async function remove() {
  const { entries } = set.overview;
  const at = entries.findIndex(({ key }) => key === openCard.id);
  const entry = entries[at];
  if (!entry) return throwAway();
  const target = { key: entry.key };
  const references = await ask("references", target);
  const options = await askToDelete(entry, references);
  if (!options) return;
  await ask("delete", { target, ...options });
  unsaved.forget(entry.key);
  await openCard.take(null);
  await set.refresh();
  const neighbour = set.overview.entries[at] ?? set.overview.entries.at(-1);
  if (neighbour) await openCard.open({ key: neighbour.key });
  const run = () => stepSet("undo").then(() => openCard.open(target));
  toast(`${entry.name} was deleted.`, { label: "Undo", run });
}

/** Drops a draft that is in no file. */
async function throwAway() {
  const body = [make("p", {}, "It is not saved, so it cannot be brought back.")];
  if (openCard.isEdited && !(await choose(`Delete ${openCard.title}?`, body, ["Delete"], "danger"))) return;
  unsaved.forget(openCard.id ?? "");
  const [first] = set.overview.entries;
  await (first ? openCard.open({ key: first.key }) : openCard.take(null));
}

/**
 * @param {Listed} entry
 * @param {Reference[]} references
 */
async function askToDelete(entry, references) {
  /** @type {(kinds: Reference["kind"][], words: string, control?: HTMLElement) => HTMLElement | false} */
  const group = (kinds, words, control) => {
    const own = references.filter(({ kind }) => kinds.includes(kind));
    const parts = [make("p", {}, words), referenceList(own), control];
    return own.length > 0 && make("section", { className: "stack" }, ...parts);
  };
  const otherTests = make("input", { type: "checkbox" });
  const tests = new Set(references.filter(({ kind }) => kind === "test").map(({ title }) => title)).size;
  const testsLabel = `Delete ${tests === 1 ? "this test" : `these ${counted(tests, "test")}`} too`;
  const replacement = select([["", "Nothing: take it out"], ...standIns(entry)]);
  const body = [
    references.length === 0 && make("p", {}, "Nothing else in the set names it."),
    group(["text"], "These use it, and will have errors until you change them:"),
    group(
      ["test"],
      "These tests of other cards will fail without it:",
      make("label", { className: "check" }, otherTests, testsLabel),
    ),
    group(
      ["deck"],
      "It is in these decks:",
      field("Put in its place", replacement, "A deck that is short is not legal."),
    ),
    group(["bans"], "It is on the ban list:"),
    group(["ownTest", "snapshot"], "These go with it:"),
    openCard.isEdited && notice("warning", "Undo will bring it back as it was saved, without your latest edits."),
  ];
  const isSure = await choose(`Delete ${entry.name}?`, body, ["Delete"], "danger");
  return isSure ? { otherTests: otherTests.checked, replacement: replacement.value || null } : null;
}

/**
 * The cards that could stand in for one in a deck, the most alike first.
 * @param {Listed} entry
 * @returns {[string, string][]}
 */
function standIns(entry) {
  /** @param {Listed} other */
  const likeness = ({ type, domains }) =>
    2 * Number(domains.join() === entry.domains.join()) + Number(type === entry.type);
  const others = set.overview.entries.filter(({ kind, key }) => kind === "card" && key !== entry.key);
  others.sort((one, other) => likeness(other) - likeness(one));
  return others.map(({ name, domains, type }) => [name, `${name} (${[...domains, type].join(" ")})`]);
}
