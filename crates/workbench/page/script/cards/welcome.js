// The first screen of a set that has nothing in it yet.
import { button } from "../controls.js";
import { make, symbols } from "../dom.js";
import { addFiles, pickFiles } from "../files/adding.js";
import { steps } from "../shell/help.js";

/** @param {() => unknown} onNew */
export function welcome(onNew) {
  /** @type {(title: string, words: string, act: () => unknown) => HTMLElement} */
  const way = (title, words, act) =>
    button([make("b", {}, title), make("span", { className: "quiet" }, words)], act, "way");
  const bring = async () => addFiles(await pickFiles(".csv,.tsv,.xlsx,.xlsm,.xls,.ods,.rift,.json,.zip"));
  return make(
    "section",
    { id: "welcome" },
    make("h2", {}, "Make a Riftbound set"),
    make("p", { className: "lead" }, "Write a card the way it would be printed, and rift plays it by the rules."),
    make("blockquote", {}, ...symbols("When you play me, give an enemy unit -2 [M] this turn.")),
    make(
      "div",
      { className: "ways" },
      way("Write your first card", "Fill in a form, and see the card as you type.", onNew),
      way("Bring in a spreadsheet", "One card a row, in your own words. rift offers official wording.", bring),
    ),
    steps(),
  );
}
