// Above the open card: its name, whether it is saved, and what can be done to it.
import { button, icon, menu, notice } from "../controls.js";
import { fill, make } from "../dom.js";
import { convert } from "../set/faults.js";
import { statesOf } from "../set/states.js";
import { set } from "../set.js";
import { checks } from "../tests/checks.js";
import { reviewSnapshot } from "../tests/snapshot.js";
import { duplicate, remove, rename } from "./actions.js";
import { openCard } from "./open-card.js";

/** @param {HTMLElement} listButton */
export function heading(listButton) {
  const [title, file] = [make("h2", { id: "card-name" }), make("span", { id: "file-name", className: "path" })];
  const state = make("span", { id: "save-state", role: "status" });
  const save = Object.assign(
    button("Save", () => openCard.save(), "primary"),
    { id: "save", title: "Ctrl+S" },
  );
  const items = {
    duplicate: button("Duplicate", duplicate),
    rename: button("Rename…", rename),
    discard: button("Go back to what is saved", () => openCard.discard()),
    remove: button("Delete…", remove),
  };
  const more = menu(icon("more"), items.duplicate, items.rename, items.discard, make("hr", {}), items.remove);
  Object.assign(more.firstElementChild ?? {}, { ariaLabel: "More for this card", className: "icon" });

  const draw = () => {
    if (!openCard.isOpen) return;
    const { draft, isSaved, isEdited } = openCard;
    [title.textContent, file.textContent] = [openCard.title, draft.file];
    const words = draft.readOnly ? "Read-only" : isSaved ? "Saved" : "Not saved";
    if (state.textContent !== words) state.textContent = words;
    // Not `disabled`, which would drop the focus at the moment of saving.
    save.ariaDisabled = String(isSaved || draft.readOnly);
    items.duplicate.disabled = items.rename.disabled = draft.key === null || draft.readOnly || !openCard.subject;
    items.discard.disabled = !isEdited;
    items.remove.disabled = draft.readOnly;
  };
  openCard.onChange(draw);
  openCard.onReview(draw);
  return make(
    "div",
    { id: "heading", className: "row" },
    listButton,
    make("div", { className: "grow" }, title, file),
    state,
    save,
    more,
  );
}

/** What the designer should know of the open card's file and snapshot. */
export function remarks() {
  const element = make("div", { id: "remarks" });
  let shown = "";
  const draw = () => {
    const [tone, words, action] = (openCard.isOpen && remark()) || [];
    if (shown === `${openCard.id} ${words}`) return;
    shown = `${openCard.id} ${words}`;
    fill(
      element,
      tone && notice(tone, make("div", { className: "row" }, make("p", { className: "grow" }, words), action)),
    );
  };
  openCard.onChange(draw);
  checks.onChange(draw);
  return element;
}

/** @returns {["warning" | "info", string, HTMLElement?] | undefined} */
function remark() {
  const { draft, stored } = openCard;
  if (stored === "gone") return ["warning", `This is no longer in ${draft.file}. Save it to put it back.`];
  if (stored === "changed") return ["warning", "This was also changed elsewhere. Saving will bring the two together."];
  if (draft.readOnly) {
    const offer = set.overview.convertible.includes(draft.file);
    const words = `rift cannot write to ${draft.file}.`;
    return offer ? ["info", words, button("Make it editable", () => convert(draft.file), "small")] : ["info", words];
  }
  const entry = set.overview.entries.find(({ key }) => key === openCard.id);
  if (!entry || !statesOf(entry).some(({ id }) => id === "snapshot differs")) return undefined;
  const look = button("See the difference", () => reviewSnapshot(entry.name), "small");
  return ["warning", "It has changed since its snapshot was stored.", look];
}
