/** @import { Child } from "../dom.js" */
/** @import { DeckView } from "../types.js" */
import { ask, Refusal } from "../api.js";
import { field, notice, select } from "../controls.js";
import { capitalized, make } from "../dom.js";
import { choose } from "../notices.js";
import { compileCards } from "../playtest/job.js";
import { set } from "../set.js";
import { undoable } from "../shell/undo.js";

/**
 * Gives the new deck's file, unless the designer cancels.
 * @param {string} name
 * @param {string} text
 * @param {string[]} cards The names that a deck could be built around.
 */
export function newDeck(name, text, cards) {
  const title = make("input", { value: name, required: true });
  const around = select([
    ["", "No card"],
    ...cards.toSorted().map((card) => /** @type {[string, string]} */ ([card, card])),
  ]);
  const list = make("textarea", { className: "deck-text", rows: 8, value: text });
  const pasted = field("Or start from a list or a deck code", list, "Leave it empty to add the cards one by one.");
  around.onchange = () => {
    pasted.hidden = around.value !== "";
    title.value ||= around.value.replace(/[/\\:*?"<>|]/g, "");
  };
  return untilAccepted(
    "New deck",
    [field("Name", title), field("Build it around", around), pasted],
    "Create",
    async () => {
      if (around.value) await compileCards();
      return ask("newDeck", {
        title: title.value,
        source: around.value ? { around: around.value } : { text: list.value },
      });
    },
  );
}

/** @param {DeckView} view */
export async function editText({ file, text }) {
  const list = make("textarea", { className: "deck-text", rows: 22, value: text, ariaLabel: "Deck list" });
  const theirs = make("pre", { hidden: true });
  let before = text;
  await untilAccepted(file, [list, theirs], "Save", () =>
    ask("writeDeck", { file, before, text: list.value }).catch(async (error) => {
      if (!(error instanceof Refusal && error.isConflict)) throw error;
      before = (await ask("deck", file)).text;
      Object.assign(theirs, { hidden: false, textContent: before });
      throw new Error(`${error.message}. Its list is shown under yours; save again to replace it`);
    }),
  );
  await set.refresh();
}

/**
 * @param {string} title
 * @param {DeckView} view
 */
export async function deleteDeck(title, { file, text }) {
  await ask("writeDeck", { file, before: text, text: null });
  await set.refresh();
  undoable(`Deleted ${title}.`);
}

/**
 * Asks again, with what was typed and the cause, for as long as the answer is refused.
 * @template Reply
 * @param {string} title
 * @param {Child[]} body
 * @param {string} verb
 * @param {() => Promise<Reply>} act
 */
async function untilAccepted(title, body, verb, act) {
  /** @type {Child} */
  let cause;
  while (await choose(title, [cause, ...body], [verb])) {
    try {
      return await act();
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      cause = notice("error", `${capitalized(error.message)}.`);
    }
  }
  return undefined;
}
