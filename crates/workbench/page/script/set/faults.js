// What is wrong with the set as a whole, and the offers to mend it.
import { ask } from "../api.js";
import { button, iconButton, notice } from "../controls.js";
import { capitalized, counted, fill, keepingFocus, make } from "../dom.js";
import { choose } from "../notices.js";
import { set } from "../set.js";
import { undoable } from "../shell/undo.js";
import { showView } from "../shell/views.js";
import { reviewRepairs } from "./repairs.js";

/** Fewer broken cards than this are as easily mended one by one. */
const MANY_BROKEN = 3;

/** @param {"brief" | "full"} extent */
export function setFaults(extent) {
  const element = make("div", { className: "faults" });
  set.onChange(() => keepingFocus(element, () => fill(element, ...(extent === "brief" ? brief() : full()))));
  return element;
}

/** @type {Set<string>} */
const dismissed = new Set();

/** One line for the files, and one for the cards. */
function brief() {
  const { faults, notices } = set.overview;
  const [first, ...rest] = [...faults, ...notices.filter((it) => !dismissed.has(it))];
  const more = rest.length > 0 && button(`and ${rest.length} more`, () => showView("set"), "link");
  const dismiss = () => {
    for (const it of notices) dismissed.add(it);
    return set.refresh();
  };
  const close = faults.length === 0 && iconButton("close", "Dismiss", dismiss);
  return [first && line(close ? "warning" : "error", first, more, close), repairsOffer(MANY_BROKEN)];
}

function full() {
  const { faults, notices, entries, convertible } = set.overview;
  const locked = convertible.filter((file) => entries.some((entry) => entry.file === file && entry.readOnly));
  return [
    ...faults.map((fault) => line("error", fault)),
    repairsOffer(1),
    ...notices.map((words) => line("warning", words)),
    ...locked.map((file) =>
      line(
        "info",
        `Cards in ${file} cannot be edited there.`,
        button("Make them editable", () => convert(file), "small"),
      ),
    ),
  ];
}

/** @param {number} least */
function repairsOffer(least) {
  const broken = set.overview.entries.filter(({ errors }) => errors > 0).length;
  const words = `${counted(broken, "card")} ${broken === 1 ? "has" : "have"} errors. rift can often put your words into official wording.`;
  return broken >= least && line("info", words, button("Review repairs…", reviewRepairs, "primary small"));
}

/**
 * @param {"error" | "warning" | "info"} tone
 * @param {string} words
 * @param {(HTMLElement | false | undefined)[]} actions
 */
function line(tone, words, ...actions) {
  const text = make("p", { className: "grow" }, capitalized(words));
  return notice(tone, make("div", { className: "row" }, text, ...actions));
}

/** @param {string} path A workbook or a download, whose cards are to move into a file that can be written. */
export async function convert(path) {
  const words = `Its cards move into a file of rift's own. ${path} is kept beside it as a backup, and is no longer read.`;
  if (!(await choose("Make these cards editable?", [make("p", {}, words)], ["Make them editable"]))) return;
  const { file, warnings } = await ask("convert", { file: path });
  await set.refresh();
  if (warnings.length > 0)
    await choose(
      "Not everything was carried over",
      warnings.map((it) => notice("warning", it)),
      [],
    );
  undoable(`The cards are now in ${file}.`);
}
