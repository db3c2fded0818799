import { capitalized, make } from "../dom.js";

/**
 * What is said beneath the message of an error or of a failing test.
 * @param {{ notes: string[], state: string | null }} failure
 */
export function failureDetails({ notes, state }) {
  const board = state && make("details", {}, make("summary", {}, "The board at that moment"), make("pre", {}, state));
  return [...notes.map((note) => make("p", { className: "note" }, capitalized(note))), board];
}
