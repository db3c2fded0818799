import { shelf } from "../api.js";
import { button, iconButton, notice } from "../controls.js";
import { make } from "../dom.js";
import { newSet } from "../files/sets.js";
import { showHelp } from "../shell/help.js";

const DISMISSED = "rift-introduced";

/** A line for someone who opens a set of cards for the first time. It stays until it is dismissed. */
export function introduction() {
  const sets = shelf;
  const words = make(
    "p",
    { className: "grow" },
    make("b", {}, "A card's text is its program. "),
    "Change a word of the rules text, and see how it is read.",
  );
  const dismiss = () => {
    element.closest("main")?.focus();
    element.remove();
    localStorage.setItem(DISMISSED, "yes");
  };
  const actions = [
    button("How rift works", showHelp, "small"),
    sets && button("Start your own set", () => newSet(sets), "small primary"),
    iconButton("close", "Dismiss the introduction", dismiss),
  ];
  const element = Object.assign(notice("info", make("div", { className: "row" }, words, ...actions)), {
    id: "introduction",
  });
  try {
    return localStorage.getItem(DISMISSED) ? null : element;
  } catch {
    // A browser that keeps nothing could not keep the dismissal either.
    return null;
  }
}
