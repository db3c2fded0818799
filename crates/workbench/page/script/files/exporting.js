// Gives the set to other programs and other people.
/** @import { ExportTarget } from "../types.js" */
import { ask, download, share } from "../api.js";
import { field, select } from "../controls.js";
import { make } from "../dom.js";
import { choose, toast } from "../notices.js";
import { report } from "./report.js";

/** @type {Record<ExportTarget, [label: string, advice: string]>} */
const TARGETS = {
  tabletop: ["Tabletop Simulator", "Unpack the zip, and copy its .json file to the simulator's Saves/Saved Objects."],
  cockatrice: ["Cockatrice", "Unpack the zip into Cockatrice's data folder."],
  images: ["Pictures", "A PNG of each card, token and back face."],
  csv: ["A spreadsheet (CSV)", "It reads back as the same cards, without their tests."],
};
const WHERE =
  "The whole path of the folder that you will unpack into. For other players to see the pictures, host them and " +
  "give their folder's web address, or upload them later with the simulator's Cloud Manager.";

/** @param {ExportTarget} [wanted] */
export async function exportSet(wanted) {
  const decks = await ask("deckLists", null);
  const target = select(
    Object.entries(TARGETS).map(([to, [label]]) => [to, label]),
    wanted,
  );
  const deck = select([
    ["", "The whole set"],
    ...decks.map((it) => /** @type {[string, string]} */ ([it.file, it.title])),
  ]);
  const folder = make("input", { placeholder: "C:\\Games\\My set", spellcheck: false });
  folder.pattern = String.raw`\s*"?([A-Za-z]+:[\\\/]|[\\\/]).*`;
  folder.title = "A folder's whole path, or a web address";
  const [cards, where] = [field("Cards", deck), field("Where the pictures will be", folder, WHERE)];
  const advice = make("p", { className: "quiet" });
  const to = () => /** @type {ExportTarget} */ (target.value);
  const follow = () => {
    folder.required = to() === "tabletop";
    folder.disabled = where.hidden = !folder.required;
    cards.hidden = to() === "csv";
    advice.textContent = TARGETS[to()][1];
  };
  target.onchange = follow;
  follow();
  if (!(await choose("Export", [field("For", target), cards, where, advice], ["Export"]))) return;
  const request = { to: to(), deck: cards.hidden ? null : deck.value || null, folder: folder.value };
  await saving("the export", () => download("export", request));
}

export function downloadSet() {
  return saving("the zip", () => download("archive", null));
}

export async function shareSet() {
  const body = [
    make("p", {}, "This saves one HTML file. A friend opens it with no network, to read the set and play its decks."),
    make(
      "p",
      { className: "quiet" },
      "It holds the cards as they are saved, their art and the deck lists. Your tests, comments and a spreadsheet's notes stay here.",
    ),
  ];
  if (share && (await choose("Share", body, ["Save the file"]))) await saving("the file", share);
}

/**
 * @param {string} what
 * @param {() => Promise<string[]>} save
 */
async function saving(what, save) {
  toast(`Making ${what}. You can go on working.`);
  const warnings = await save();
  toast(`${what} is in your downloads.`);
  await report("Saved, with warnings", warnings);
}
