// The right-hand end of the bar: how the set stands, undo and redo, and help.
import { openCard } from "../cards/open-card.js";
import { unsaved } from "../cards/unsaved.js";
import { button, iconButton } from "../controls.js";
import { counted, fill, make } from "../dom.js";
import { set } from "../set.js";
import { checks } from "../tests/checks.js";
import { showHelp } from "./help.js";
import { onShortcut } from "./keys.js";
import { stepSet } from "./undo.js";
import { shownView, showView } from "./views.js";

export function barTools() {
  onShortcut("z", ({ shiftKey, target }) => step(shiftKey ? "redo" : "undo", target), isOurs);
  onShortcut("y", ({ target }) => step("redo", target), isOurs);
  return [
    unsavedButton(),
    statusButton(),
    stepButton("undo"),
    stepButton("redo"),
    iconButton("help", "Help", showHelp),
  ];
}

/** @param {EventTarget | null} target */
function isInCard(target) {
  return target instanceof Element && target.closest("#panes") !== null;
}

/**
 * Any field but the card's has the browser's own undo. In the other views the key would be too easily taken for
 * undoing a move of the game.
 * @param {KeyboardEvent} event
 */
function isOurs({ target }) {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return isInCard(target) || (!isField && ["cards", "set", "tests"].includes(shownView()));
}

/**
 * Unsaved edits to the card that is in view are undone before anything that was saved.
 * @param {"undo" | "redo"} way
 */
function isOfEdits(way) {
  const { history, isEdited } = openCard;
  return shownView() === "cards" && (way === "undo" ? isEdited && history.canUndo : history.canRedo);
}

/**
 * @param {"undo" | "redo"} way
 * @param {EventTarget | null} [target]
 */
function step(way, target = null) {
  if (isInCard(target) || isOfEdits(way)) return openCard.step(way);
  return set.overview[way] !== null && stepSet(way);
}

/** @param {"undo" | "redo"} way */
function stepButton(way) {
  const label = way === "undo" ? "Undo" : "Redo";
  const element = Object.assign(
    iconButton(way, `${label} in the set`, () => step(way)),
    { id: way },
  );
  const draw = () => {
    const what = isOfEdits(way) ? "your last edit" : set.overview[way];
    element.ariaDisabled = String(what === null);
    element.title = what === null ? `Nothing to ${way}` : `${label}: ${what}`;
  };
  set.onChange(draw);
  openCard.onChange(draw);
  element.onpointerenter = element.onfocus = draw;
  return element;
}

function unsavedButton() {
  const openNext = () => {
    const ids = unsaved.ids();
    const key = ids[(ids.indexOf(openCard.id ?? "") + Number(shownView() === "cards")) % ids.length] ?? ids[0];
    return key && openCard.show({ key });
  };
  const element = Object.assign(button("", openNext, "plain small"), { id: "unsaved", hidden: true });
  element.title = "Decks, playtests and printing use the cards as they are saved";
  const draw = () => {
    const { length } = unsaved.ids();
    element.hidden = length === 0;
    fill(element, make("span", { className: "dot" }), `${length} not saved`);
  };
  unsaved.onChange(draw);
  set.onChange(draw);
  return element;
}

function statusButton() {
  const element = Object.assign(
    button("", () => showView(status()[2])),
    { id: "status", hidden: true },
  );
  const draw = () => {
    const [words, tone] = status();
    Object.assign(element, { textContent: words, className: `plain small ${tone}`, hidden: !words });
  };
  set.onChange(draw);
  checks.onChange(draw);
  return element;
}

/** @returns {[words: string, tone: string, view: string]} */
function status() {
  const { entries, faults } = set.overview;
  const errors = entries.reduce((sum, entry) => sum + entry.errors, faults.length);
  if (errors > 0) return [counted(errors, "error"), "error", "set"];
  if (entries.length === 0) return ["", "", "cards"];
  if (!checks.tests.isCurrent) return ["Testing…", "", "tests"];
  const tests = checks.tests.items ?? [];
  const failing = tests.filter(({ failures }) => failures.length > 0).length;
  if (failing > 0) return [`${counted(failing, "test")} failing`, "error", "tests"];
  const changed = checks.snapshots.items?.filter(({ comparison }) => comparison === "different").length;
  if (changed) return [`${counted(changed, "snapshot")} to review`, "warning", "tests"];
  return [tests.length > 0 ? `✓ ${counted(tests.length, "test")}` : "✓ No errors", "good", "tests"];
}
