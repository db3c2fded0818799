import { make } from "../dom.js";
import { choose } from "../notices.js";

const STEPS = {
  Write: "Under Cards, write each card in official wording. Mistakes are underlined, and most come with a repair.",
  Try: "Play the card on a table under Try it, and save what happened as a test.",
  Balance: "Build decks, let bots play them under Playtest, or play a game yourself.",
  Print: "Print the set on paper, or export it for Tabletop Simulator and Cockatrice.",
};

const SYMBOLS = {
  "[2]": "Energy",
  "[R] [G] [B] [O] [P] [Y]": "Power: Fury, Calm, Mind, Body, Chaos, Order",
  "[C] [A]": "Power of the card's domain, and of any",
  "[M] [E]": "Might, and exhaust",
  "[Tank]": "A keyword",
};

const KEYS = {
  "Ctrl+S": "Save the card",
  "Ctrl+Z": "Undo. With Shift, redo",
  "Ctrl+K": "Find a card",
  "Ctrl+Space": "List the words that can come next",
  Tab: "Take the marked word",
  "Alt+1…8": "Go to a view",
};

/** A designer's work, from the first card to paper. */
export function steps() {
  const items = Object.entries(STEPS).map(([title, words]) =>
    make("li", {}, make("b", {}, title), make("p", {}, words)),
  );
  return make("ol", { className: "steps" }, ...items);
}

export function showHelp() {
  /** @type {(title: string, rows: Record<string, string>, draw: (term: string) => HTMLElement) => HTMLElement} */
  const table = (title, rows, draw) => {
    const items = Object.entries(rows).flatMap(([term, words]) => [make("dt", {}, draw(term)), make("dd", {}, words)]);
    return make("section", { className: "stack" }, make("h3", {}, title), make("dl", { className: "terms" }, ...items));
  };
  const tables = make(
    "div",
    { className: "sides" },
    table("What to type", SYMBOLS, (term) => make("code", {}, term)),
    table("Keys (⌘ on a Mac)", KEYS, (term) => make("kbd", {}, term)),
  );
  const notice = make("p", { className: "quiet" }, "rift is unofficial, and is not endorsed by Riot Games.");
  return choose("How rift works", [steps(), tables, notice], [], "wide");
}
