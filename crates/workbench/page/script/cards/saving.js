// Saving a draft, with the questions that the designer may have to answer first.
/** @import { Draft, Routes } from "../types.js" */
import { ask } from "../api.js";
import { difference } from "../difference.js";
import { make } from "../dom.js";
import { choose, toast } from "../notices.js";
import { referenceList } from "./references.js";
import { titleOf } from "./unsaved.js";

/** @typedef {Routes["save"][1]} Outcome */
/** @typedef {{ draft: Draft | null, isMine: boolean } | null} Result What to show now; null if it was called off. */

/**
 * @param {Draft} draft
 * @param {"follow" | "leave" | null} [references]
 * @returns {Promise<Result>}
 */
export async function saveDraft(draft, references = null) {
  const reply = await ask("save", { draft, references });
  if (reply.outcome === "conflict") return settleConflict(draft, reply);
  if (reply.outcome === "referred") return settleReferences(draft, reply);
  if (reply.merged) toast("Saved, together with the changes that were made to it elsewhere.");
  return { draft: reply.draft, isMine: true };
}

/**
 * @param {Draft} draft
 * @param {Extract<Outcome, { outcome: "conflict" }>} conflict
 * @returns {Promise<Result>}
 */
async function settleConflict(draft, { base, mine, theirs, overwrite }) {
  const name = titleOf(draft);
  if (!theirs) {
    const body = [make("p", {}, `It was deleted or renamed elsewhere. This is yours:`), make("pre", {}, mine)];
    return (await choose(`${name} is no longer in ${draft.file}`, body, ["Put it back"])) ? saveDraft(overwrite) : null;
  }
  /** @type {(title: string, text: string) => HTMLElement} */
  const side = (title, text) => make("section", { className: "stack" }, make("h3", {}, title), difference(base, text));
  const body = [
    make("p", {}, "You both changed the same lines, so nothing has been saved yet."),
    make("div", { className: "sides" }, side("Your changes", mine), side("The other changes", theirs.text)),
    make("p", { className: "quiet" }, "To keep both, yours is saved as a copy. Whichever you choose can be undone."),
  ];
  const choices = ["Keep both", "Keep mine", "Keep the other"];
  switch (await choose(`${name} was also changed elsewhere`, body, choices, "wide")) {
    case "Keep both":
      return { draft: await ask("duplicate", draft), isMine: true };
    case "Keep mine":
      return saveDraft(overwrite);
    case "Keep the other":
      return { draft: theirs, isMine: false };
    default:
      return null;
  }
}

/**
 * @param {Draft} draft
 * @param {Extract<Outcome, { outcome: "referred" }>} referred
 * @returns {Promise<Result>}
 */
async function settleReferences(draft, { name, renamedTo, references }) {
  const list = referenceList(references);
  if (renamedTo === null) {
    const body = [make("p", {}, "These still name it, and will not work without it:"), list];
    return (await choose(`Remove ${name}?`, body, ["Remove it"], "danger")) ? saveDraft(draft, "leave") : null;
  }
  const body = [make("p", {}, "These use the old name:"), list];
  const choice = await choose(`Rename ${name} to ${renamedTo}?`, body, ["Rename everywhere", "Only here"]);
  return choice ? saveDraft(draft, choice === "Only here" ? "leave" : "follow") : null;
}
