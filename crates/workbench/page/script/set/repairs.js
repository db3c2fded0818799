// Reviewing the repairs of a whole set, card by card, and making those that the designer keeps.
/** @import { Routes } from "../types.js" */
import { ask } from "../api.js";
import { badge, button, empty, Progress } from "../controls.js";
import { difference } from "../difference.js";
import { capitalized, counted, make } from "../dom.js";
import { choose, warn } from "../notices.js";
import { set } from "../set.js";
import { undoable } from "../shell/undo.js";

/** @typedef {Routes["repairs"][1]["items"][number]} Repair */

export async function reviewRepairs() {
  /** @type {Map<HTMLInputElement, Repair>} */
  const boxes = new Map();
  const ticked = () => [...boxes].flatMap(([box, repair]) => (box.checked ? repair : []));
  const [progress, tally] = [new Progress(), make("span", { className: "grow", role: "status" })];
  const count = () => (tally.textContent = `${ticked().length} of ${counted(boxes.size, "repair")} ticked`);
  /** @param {(repair: Repair) => boolean} isWanted */
  const tick = (isWanted) => () => {
    for (const [box, repair] of boxes) box.checked = !box.disabled && isWanted(repair);
    count();
  };
  const ticking = [
    button(
      "Tick all",
      tick(() => true),
      "small",
    ),
    button(
      "Only the safe",
      tick(({ safe }) => safe),
      "small",
    ),
  ];
  const list = make("ul", { id: "repairs", className: "stack", onchange: count, ariaBusy: "true" });
  const advice = make(
    "p",
    { className: "quiet" },
    badge("Safe", "good"),
    " is the only way to read your words. ",
    badge("Offered", "warning"),
    " is the likeliest way: read it before you tick it.",
  );
  const tools = make("div", { className: "toolbar pinned" }, tally, progress.element, ...ticking);
  const answer = choose("Repairs", [advice, tools, list], ["Make the ticked repairs"], "wide");

  const search = async () => {
    progress.set(0, 1, "Looking…");
    for (let from = /** @type {number | null} */ (0); from !== null && list.isConnected; ) {
      const page = await ask("repairs", { from });
      for (const repair of page.items) {
        const box = make("input", {
          type: "checkbox",
          checked: repair.safe && !repair.readOnly,
          disabled: repair.readOnly,
        });
        boxes.set(box, repair);
        list.append(row(repair, box));
      }
      from = page.next;
      progress.set(from ?? page.total, page.total, "Looking…");
      count();
    }
    progress.hide();
    list.append(leftOver([...boxes.values()]));
    list.ariaBusy = "false";
  };
  void search();
  if (!(await answer) || ticked().length === 0) return;

  const repairs = ticked().map(({ key, before, after }) => ({ key, before, after }));
  const { skipped } = await ask("repair", { repairs });
  await set.refresh();
  if (skipped.length < repairs.length) undoable(`${counted(repairs.length - skipped.length, "card")} repaired.`);
  if (skipped.length > 0) warn(`${counted(skipped.length, "card")} had changed meanwhile. Review the repairs again.`);
}

/**
 * @param {Repair} repair
 * @param {HTMLInputElement} box
 */
function row({ name, before, after, safe, errorsLeft, reasons, readOnly }, box) {
  const heading = make(
    "label",
    { className: "check" },
    box,
    make("b", {}, name),
    safe ? badge("Safe", "good") : badge("Offered", "warning"),
    errorsLeft > 0 && badge(`${counted(errorsLeft, "error")} left`, "error"),
    readOnly && badge("Make its file editable first"),
  );
  const why = make("p", { className: "quiet" }, [...new Set(reasons)].map(capitalized).join(" · "));
  return make("li", { className: "panel" }, heading, difference(before, after, 0), why);
}

/** @param {Repair[]} repairs */
function leftOver(repairs) {
  const repaired = new Set(repairs.map(({ key }) => key));
  const names = set.overview.entries.flatMap(({ key, name, errors }) => (errors > 0 && !repaired.has(key) ? name : []));
  const words = names.length > 0 && make("p", {}, `Open these under Cards to see what is wrong: ${names.join("; ")}.`);
  if (repairs.length === 0) return make("li", {}, empty("rift has no repair to offer", words));
  return make("li", { className: "quiet" }, words && make("h4", {}, "With no repair"), words);
}
