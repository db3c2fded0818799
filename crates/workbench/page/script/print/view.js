/** @import { Routes } from "../types.js" */
import { ask, download, share } from "../api.js";
import { unsaved } from "../cards/unsaved.js";
import { button, empty, field, notice, select } from "../controls.js";
import { counted, fill, keepingFocus, make } from "../dom.js";
import { downloadSet, exportSet, shareSet } from "../files/exporting.js";
import { report } from "../files/report.js";
import { toast } from "../notices.js";
import { lazyPicture } from "../pictures.js";
import { set } from "../set.js";

/** @typedef {Routes["print"][0]} Request */

/** These are not paths, as a deck's are. */
const [WHOLE_SET, TICKED] = ["/set", "/ticked"];

export function printView() {
  const view = new Printing();
  return { id: "print", title: "Print", element: view.element, show: () => view.show() };
}

/** The set on paper, as pictures and for other programs. */
class Printing {
  /** @type {Set<string>} */
  #ticked = new Set();
  #what = select([], "", () => this.#follow());
  #paper = select([
    ["a4", "A4"],
    ["letter", "Letter"],
  ]);
  #reminders = make("input", { type: "checkbox" });
  #pdf = button("Download the PDF", () => this.#save("pdf"), "primary");
  #pictures = [button("PNG", () => this.#save("png"), "grow"), button("SVG", () => this.#save("svg"), "grow")];
  #advice = make("p", { className: "quiet grow" });
  #untick = button("Untick all", () => this.#untickAll(), "small");
  #warnings = make("div", { className: "faults" });
  #tiles = make("div", { className: "tiles", role: "group", ariaLabel: "Cards to print" });
  #revision = -1;

  constructor() {
    const options = make(
      "aside",
      { id: "printing" },
      make("h3", {}, "On paper"),
      field("Cards", this.#what),
      field("Paper", this.#paper),
      make("label", { className: "check" }, this.#reminders, "Reminder text for your mechanics"),
      this.#pdf,
      make("small", { className: "quiet" }, "Nine to a page, with cutting marks. Print at 100%, not “fit to page”."),
      make("h3", {}, "One ticked card as a picture"),
      make("div", { className: "row" }, ...this.#pictures),
      make("h3", {}, "Export"),
      button("Tabletop Simulator…", () => exportSet("tabletop")),
      button("Cockatrice…", () => exportSet("cockatrice")),
      button("A picture of each card…", () => exportSet("images")),
      button("A spreadsheet…", () => exportSet("csv")),
      make("h3", {}, "Keep and share"),
      button("Download the set as a zip", downloadSet),
      share && button("Share with a friend…", shareSet),
    );
    const heading = make(
      "div",
      {},
      make("h2", {}, "Print and export"),
      make("div", { className: "row" }, this.#advice, this.#untick),
    );
    const content = make("div", { className: "page" }, heading, this.#warnings, this.#tiles);
    this.element = make("main", { id: "print-view", className: "split" }, options, content);
  }

  async show() {
    const { entries, revision } = set.overview;
    const cards = entries.filter(({ kind }) => kind === "card" || kind === "token");
    const [broken, edited] = [cards.filter(({ errors }) => errors > 0).length, unsaved.ids().length];
    fill(
      this.#warnings,
      edited > 0 &&
        notice("warning", `Cards print as they are saved, and your edits to ${counted(edited, "card")} are not saved.`),
      broken > 0 && notice("info", `${counted(broken, "card")} with errors will be printed as written.`),
    );
    if (revision === this.#revision) return;
    const names = new Set(cards.map(({ name }) => name));
    this.#ticked = new Set([...this.#ticked].filter((name) => names.has(name)));
    const none = names.size === 0 && empty("Nothing to print yet", make("p", {}, "Save a card, and it shows here."));
    keepingFocus(this.#tiles, () => fill(this.#tiles, ...[...names].map((name) => this.#tile(name)), none));
    const decks = await ask("deckLists", null);
    const chosen = this.#what.value;
    const choices = [
      [WHOLE_SET, "The whole set"],
      [TICKED, "Those that are ticked"],
      ...decks.map(({ file, title }) => [file, `Deck: ${title}`]),
    ];
    fill(this.#what, ...choices.map(([value, label]) => make("option", { value, selected: value === chosen }, label)));
    this.#revision = revision;
    this.#follow();
  }

  /** @param {string} name */
  #tile(name) {
    const box = make("input", { type: "checkbox", checked: this.#ticked.has(name) });
    box.dataset.focus = name;
    box.onchange = () => {
      if (box.checked) this.#ticked.add(name);
      else this.#ticked.delete(name);
      this.#what.value = this.#ticked.size > 0 ? TICKED : WHOLE_SET;
      this.#follow();
    };
    return make(
      "label",
      {},
      lazyPicture("card", name),
      make("span", { className: "check" }, box, make("span", { className: "path" }, name)),
    );
  }

  #untickAll() {
    this.#ticked.clear();
    for (const box of this.#tiles.querySelectorAll("input")) box.checked = false;
    this.#what.value = WHOLE_SET;
    this.#follow();
    this.element.focus();
  }

  #follow() {
    const { size } = this.#ticked;
    this.#advice.textContent = size > 0 ? `${counted(size, "card")} ticked.` : "Tick cards to print only those.";
    this.#untick.hidden = size === 0;
    this.#pdf.disabled = this.#what.value === TICKED ? size === 0 : !this.#tiles.querySelector("input");
    for (const it of this.#pictures) it.disabled = size !== 1;
  }

  /** @param {Request["format"]} format */
  async #save(format) {
    const what = format === "pdf" ? this.#what.value : TICKED;
    toast("Drawing the cards…");
    const warnings = await download("print", {
      cards: what === TICKED ? [...this.#ticked] : [],
      deck: what === TICKED || what === WHOLE_SET ? null : what,
      format,
      paper: this.#paper.value === "letter" ? "letter" : "a4",
      reminders: this.#reminders.checked,
    });
    toast(`The ${format.toUpperCase()} is in your downloads.`);
    await report("Saved, with warnings", warnings);
  }
}
