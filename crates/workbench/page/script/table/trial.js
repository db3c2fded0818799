/** @import { Overview, Scene, Start } from "../types.js" */
import { ask } from "../api.js";
import { openCard } from "../cards/open-card.js";
import { fill, make } from "../dom.js";
import { choose, toast } from "../notices.js";
import { set } from "../set.js";
import { Table } from "./table.js";

const PAUSE_MILLISECONDS = 400;
const PLACES = ["in hand", "at base", "at left", "at right", "in trash", "on top of deck"];

/** Trying the card that is on the desk, with both sides in the designer's hands. */
export function trialView() {
  const trial = new Trial();
  return { id: "trial", title: "Try it", element: trial.element, show: () => trial.show(set.overview) };
}

class Trial {
  #stage = make("div", { id: "table-view" });
  #sequelLines = make("pre", {});
  #sequel = make("details", { id: "sequel" }, make("summary", {}, "How it goes on"), this.#sequelLines);
  #names = make("datalist", { id: "names" });
  #what = make("input", { id: "place-what", placeholder: "A name, or: a 3 [M] unit", required: true });
  #who = make("select", { id: "place-who" }, new Option("Yours", "you have"), new Option("Opponent's", "opponent has"));
  #where = make("select", { id: "place-where" }, ...PLACES.map((place) => new Option(place)));
  #played = make("ol", { id: "played" });
  #save = make("button", { className: "primary", onclick: () => this.#saveTest() }, "Save as test");
  #givens = make("textarea", { id: "givens", spellcheck: false });
  #startList = make("select", { id: "starts" });
  /** @type {Start[]} */
  #starts = [];
  /** @type {Overview["others"]} */
  #placeable = [];
  /** The card that the set-up was made for. @type {string | null} */
  #subject = null;
  /** @type {Table} */
  #table = new Table(
    this.#stage,
    (history, step) => ask("trial", { ...this.#trial(), history, step }),
    (scene) => this.#showPlayed(scene),
  );

  constructor() {
    let timer = 0;
    this.#givens.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.#table.restart(), PAUSE_MILLISECONDS);
    };
    this.#startList.onchange = () => this.#begin();
    this.#what.setAttribute("list", this.#names.id);
    const row = make(
      "div",
      { className: "row" },
      this.#who,
      this.#where,
      make("button", { id: "place-card" }, "Place"),
    );
    const form = make("form", { id: "place" }, this.#what, this.#names, row);
    const setUp = make(
      "aside",
      {},
      make("h3", {}, "Start from"),
      this.#startList,
      this.#sequel,
      make("h3", {}, "Place a card"),
      form,
      make("h3", {}, "Set-up"),
      this.#givens,
      make("h3", {}, "Played so far"),
      this.#played,
      this.#save,
    );
    this.element = make("main", { className: "split" }, setUp, this.#stage);
    form.onsubmit = (event) => {
      event.preventDefault();
      return this.#place();
    };
  }

  /** @param {Overview} overview */
  async show({ entries, others }) {
    this.#placeable = [...entries, ...others].filter(({ kind }) => kind !== "keyword");
    fill(this.#names, ...this.#placeable.map(({ name }) => make("option", { value: name })));

    const subject = openCard.subject?.name ?? "";
    const isUntouched = this.#givens.value === this.#chosenGivens() && !this.#table.scene?.played.length;
    if (subject === this.#subject && !isUntouched) return this.#table.refresh();
    this.#subject = subject;
    this.#table.explain("Setting up the table…");
    this.#starts = await ask("starts", openCard.draft);
    fill(this.#startList, ...this.#starts.map(({ title }) => make("option", {}, title)));
    return this.#begin();
  }

  #chosenGivens() {
    return this.#starts[this.#startList.selectedIndex]?.givens.join("\n") ?? "";
  }

  #begin() {
    const sequel = this.#starts[this.#startList.selectedIndex]?.sequel ?? [];
    this.#sequel.hidden = sequel.length === 0;
    fill(this.#sequelLines, sequel.join("\n"));
    this.#givens.value = this.#chosenGivens();
    return this.#table.restart();
  }

  #trial() {
    const givens = this.#givens.value.split("\n").filter((line) => line.trim());
    return { draft: openCard.draft, givens, history: this.#table.scene?.history ?? null };
  }

  #place() {
    const field = this.#what;
    const known = this.#placeable.find(({ name }) => name.toLowerCase() === field.value.trim().toLowerCase());
    const what = known ? (known.kind === "token" ? `a "${known.name}" token` : `"${known.name}"`) : field.value.trim();
    const [who, where] = [this.#who.value, this.#where.value];
    let line = `given ${who} ${what} ${known?.type.includes("Legend") ? "as legend" : where}`;
    if (known?.type.includes("Battlefield"))
      line = `given ${where === "at right" ? "right" : "left"} is "${known.name}"`;
    this.#givens.value = [...this.#trial().givens, line].join("\n");
    field.value = "";
    return this.#table.restart();
  }

  async #saveTest() {
    const trial = this.#trial();
    const boxes = (await ask("expectations", trial)).map(checkbox);
    const title = make("input", { value: `${this.#subject} `, required: true, ariaLabel: "The test's name" });
    const advice = make("p", { className: "quiet" }, "This is what happened. Keep what the card should make true.");
    const list = make("ul", {}, ...boxes.map((box) => make("li", {}, make("label", {}, box, box.value))));
    if (!(await choose("Save as test", [title, advice, list], ["Save"]))) return;

    const expectations = boxes.filter((box) => box.checked).map((box) => box.value);
    const block = await ask("test", { ...trial, title: title.value, expectations });
    const { readOnly, file } = openCard.draft;
    if (readOnly) await choose(`${file} cannot hold tests. Copy this into a .rift file`, [make("pre", {}, block)], []);
    else if (await openCard.append(block)) toast(`The test is saved in ${file}, and it passes.`);
  }

  /** @param {Scene | undefined} scene */
  #showPlayed(scene) {
    fill(this.#played, ...(scene?.played ?? []).map((line) => make("li", {}, line)));
    this.#save.disabled = !scene;
  }
}

/** @param {string} value */
function checkbox(value) {
  return make("input", { type: "checkbox", value, checked: true });
}
